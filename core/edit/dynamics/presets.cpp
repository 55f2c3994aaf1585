#include "core/edit/dynamics/presets.h"

namespace inbetween {
namespace {

ParticlePreset sparksPreset() {
    ParticlePreset made{"sparks", "Sparks", {.position = {0, 1, 0}}};
    made.emitter = {{.rate = 500,
                     .life = 1.4F,
                     .lifeSpread = 0.6F,
                     .speed = 4,
                     .speedSpread = 0.6F,
                     .cone = radians(50),
                     .size = 0.012F,
                     .air = 0.6F}};
    made.emitter.bounce = 0.6F;
    made.look = {.shape = ParticleShape::Streaks,
                 .young = {{1, 0.8F, 0.35F}},
                 .middle = {{1, 0.3F, 0.03F}},
                 .old = {{0.25F, 0.015F, 0}},
                 .glow = 4,
                 .size = lifeCurve({1, 0.9F, 0.3F})};
    return made;
}

ParticlePreset snowPreset() {
    ParticlePreset made{"snow", "Snow", {.position = {0, 3, 0}, .scale = {6, 0.2F, 6}}};
    made.emitter = {{.from = EmitFrom::Volume,
                     .rate = 700,
                     .life = 6,
                     .speed = 0.8F,
                     .cone = pi,
                     .size = 0.035F,
                     .sizeSpread = 0.6F,
                     .weight = 0.1F,
                     .air = 0.9F}};
    made.emitter.friction = 2;
    made.emitter.bounce = 0;
    made.look.young = made.look.middle = made.look.old = Colour::grey(0.95F);
    made.look.size = lifeCurve({0.5F, 1, 1, 1, 1, 0});
    return made;
}

ParticlePreset sprayPreset() {
    ParticlePreset made{"spray", "Spray", {.position = {0, 0.1F, 0}}};
    made.emitter = {{.rate = 3000,
                     .life = 1.7F,
                     .speed = 6,
                     .speedSpread = 0.12F,
                     .cone = radians(9),
                     .size = 0.025F,
                     .sizeSpread = 0.6F,
                     .air = 0.1F}};
    made.emitter.bounce = 0.15F;
    made.look = {.young = Colour::grey(0.95F),
                 .middle = {{0.45F, 0.7F, 1}},
                 .old = {{0.1F, 0.35F, 0.8F}},
                 .opacity = lifeCurve({1, 1, 0.9F, 0})};
    return made;
}

ParticlePreset flockPreset() {
    ParticlePreset made{"flock", "Flock", {.position = {0, 2, 0}}};
    made.emitter = {{.from = EmitFrom::Volume,
                     .when = EmitWhen::InBursts,
                     .burst = 300,
                     .life = 3600,
                     .speed = 2,
                     .cone = pi,
                     .size = 0.04F,
                     .weight = 0}};
    made.look.shape = ParticleShape::Streaks;
    made.look.streak = 0.04F;
    made.look.young = made.look.middle = made.look.old = {{0.9F, 0.45F, 0.08F}};
    made.flock.emplace();
    made.needsFloor = false;
    return made;
}

Liquid liquidOf(LiquidSource source, float viscosity, float cohesion) {
    return {{.source = source,
             .spacing = source == LiquidSource::Pour ? 0.035F : 0.05F,
             .viscosity = viscosity,
             .cohesion = cohesion}};
}

} // namespace

std::span<const StuffPreset<Cloth>> clothPresets() {
    static const std::vector<StuffPreset<Cloth>> presets{
        {"cotton", "Cotton", {}, {.colour = {{0.7F, 0.65F, 0.55F}}, .roughness = 0.9F, .specular = 0.2F}},
        {"silk",
         "Silk",
         {{.weight = 0.06F, .shear = 3, .bend = 0.005F}},
         {.colour = {{0.5F, 0.02F, 0.06F}}, .roughness = 0.35F, .sheen = {{0.9F, 0.4F, 0.45F}}}},
        {"denim",
         "Denim",
         {{.weight = 0.5F, .stretch = 80'000, .shear = 600, .bend = 8}},
         {.colour = {{0.03F, 0.08F, 0.22F}}, .roughness = 0.95F, .specular = 0.2F, .sheen = {{0.15F, 0.2F, 0.3F}}}}};
    return presets;
}

std::span<const StuffPreset<SoftBody>> softBodyPresets() {
    static const std::vector<StuffPreset<SoftBody>> presets{
        {"jelly",
         "Jelly",
         {{{.friction = 0.9F, .damping = 0.2F}, 1.6F}},
         {.colour = {{0.95F, 0.12F, 0.15F}}, .roughness = 0.08F, .transmission = 0.85F, .index = 1.35F}},
        {"rubber",
         "Rubber",
         {{{.friction = 1.2F, .damping = 0.25F}, 12}},
         {.colour = {{0.9F, 0.5F, 0.03F}}, .roughness = 0.55F}},
        {"metal",
         "Metal",
         {{{.friction = 0.7F, .damping = 0.7F}, 50, 7, 5, 0.03F}},
         {.colour = Colour::grey(0.7F), .metallic = 1, .roughness = 0.3F}}};
    return presets;
}

std::span<const StuffPreset<Liquid>> liquidPresets() {
    static const Material water{.colour = {{0.62F, 0.85F, 1}}, .roughness = 0, .transmission = 1, .index = 1.33F};
    static const std::vector<StuffPreset<Liquid>> presets{
        {"water", "Water", liquidOf(LiquidSource::Fill, 0.02F, 0.2F), water},
        {"tap", "Tap", liquidOf(LiquidSource::Pour, 0.02F, 0.2F), water},
        {"honey",
         "Honey",
         liquidOf(LiquidSource::Pour, 1, 0.5F),
         {.colour = {{1, 0.6F, 0.08F}}, .roughness = 0.05F, .transmission = 0.9F}}};
    return presets;
}

std::span<const ParticlePreset> particlePresets() {
    static const std::vector<ParticlePreset> presets{sparksPreset(), snowPreset(), sprayPreset(), flockPreset()};
    return presets;
}

} // namespace inbetween
