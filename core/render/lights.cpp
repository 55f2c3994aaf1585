#include "core/render/lights.h"

#include "core/features/studio.h"

namespace inbetween {
namespace {

/// The light on a surface that faces a lamp's centre.
Vec3 irradiance(const PlacedLight& lamp, const Vec3& at) {
    const Light& light = lamp.light;
    Vec3 full = light.colour.rgb * light.intensity;
    if (light.isSun()) {
        return full;
    }
    const Vec3 away = at - lamp.position;
    full /= std::max({away.squaredNorm(), light.radius * light.radius, 1e-12F});
    if (light.isSpot()) {
        const float within = (away.normalized().dot(lamp.direction) - light.outerCosine()) /
                             std::max(light.innerCosine() - light.outerCosine(), 1e-4F);
        full *= std::pow(std::clamp(within, 0.0F, 1.0F), 2.0F);
    }
    return full;
}

std::array<Vec3, 3> worldCorners(const PlacedObject& object, std::uint32_t triangle) {
    const auto& [a, b, c] = object.mesh->triangles[triangle].corners;
    return {object.world * object.mesh->pointAt(a), object.world * object.mesh->pointAt(b),
            object.world * object.mesh->pointAt(c)};
}

} // namespace

Lights::Lights(const Frame& frame, const Surfaces& surfaces) : surfaces_(&surfaces), lamps_(frame.lights) {
    if (frame.world.usesColour()) {
        floor_ = ceiling_ = frame.world.colour.rgb;
    } else if (frame.isInStudio()) {
        floor_ = Vec3::Constant(studio::floor);
        ceiling_ = Vec3::Constant(studio::ceiling);
        lamps_.push_back(studio::sun());
    }
    for (const PlacedObject& object : frame.objects) {
        if (object.visible && object.mesh) {
            addGlows(frame, object);
        }
    }
}

void Lights::addGlows(const Frame& frame, const PlacedObject& object) {
    std::vector<float> slotGlows(object.materials.size());
    for (std::size_t slot = 0; slot < slotGlows.size(); ++slot) {
        slotGlows[slot] = luminance(frame.materialOf(object, slot).emitted());
    }
    if (std::ranges::none_of(slotGlows, [](float glow) { return glow > 0; })) {
        return;
    }
    for (std::uint32_t triangle = 0; triangle < object.mesh->triangles.size(); ++triangle) {
        const std::size_t slot = object.mesh->materialOf(object.mesh->triangles[triangle].face);
        const auto [a, b, c] = worldCorners(object, triangle);
        const float power = slot < slotGlows.size() ? slotGlows[slot] * (b - a).cross(c - a).norm() / 2 : 0;
        if (power > 0) {
            glows_.push_back({&object, triangle, (glows_.empty() ? 0 : glows_.back().powerSoFar) + power});
        }
    }
}

Vec3 Lights::surroundings(const Vec3& direction) const {
    const float height = (direction.y() + 1) / 2;
    return floor_ + (ceiling_ - floor_) * (height * height);
}

std::optional<LightSample> Lights::sampleLamp(const SurfacePoint& from, Sampler& sampler) const {
    if (lamps_.empty()) {
        return std::nullopt;
    }
    // One pass that keeps each lamp with its share of the weight so far, reusing the one random number.
    float random = lamps_.size() > 1 ? sampler.number() : 0;
    const PlacedLight* chosen = nullptr;
    float total = 0;
    for (const PlacedLight& lamp : lamps_) {
        const float weight = irradiance(lamp, from.position).sum();
        if (weight <= 0) {
            continue;
        }
        total += weight;
        const float share = weight / total;
        if (random <= share) {
            chosen = &lamp;
            random /= share;
        } else {
            random = (random - share) / (1 - share);
        }
    }
    if (!chosen) {
        return std::nullopt;
    }
    const Light& light = chosen->light;
    const Vec3 toLamp = light.isSun() ? Vec3(-chosen->direction) : Vec3(chosen->position - from.position);
    const float sine = light.isSun() ? std::sin(light.sunAngle / 2) : std::min(light.radius / toLamp.norm(), 1.0F);
    const float opening = sine * sine / (1 + std::sqrt(1 - sine * sine));
    const Vec3 arriving = irradiance(*chosen, from.position);
    return LightSample{axesAround(toLamp.normalized()) * sampleCone(sampler.pair(), opening),
                       light.isSun() ? std::numeric_limits<float>::infinity() : toLamp.norm(),
                       arriving * (total / arriving.sum())};
}

std::optional<LightSample> Lights::sampleGlow(const SurfacePoint& from, Sampler& sampler) const {
    if (glows_.empty()) {
        return std::nullopt;
    }
    const Glow& glow =
        *std::ranges::lower_bound(glows_, sampler.number() * glows_.back().powerSoFar, {}, &Glow::powerSoFar);
    const Vec2 random = sampler.pair();
    const Vec2 weights = std::sqrt(random.x()) * Vec2(random.y(), 1 - random.y());
    const auto [a, b, c] = worldCorners(*glow.object, glow.triangle);
    const Vec3 toGlow = a + weights.x() * (b - a) + weights.y() * (c - a) - from.position;
    const Ray ray{from.position, toGlow.normalized()};
    const SurfacePoint met = surfaces_->at({glow.object, glow.triangle, weights, toGlow.norm()}, ray);
    const float density = glowDensity(met, ray.direction, toGlow.norm());
    if (density <= 0 || !std::isfinite(density)) {
        return std::nullopt;
    }
    // The shadow ray aims just short of the triangle, from just off the surface.
    const Vec3 span = met.leaving(ray.direction).origin - from.leaving(ray.direction).origin;
    return LightSample{span.normalized(), span.norm() * 0.9999F, met.emitted * (met.opacity / density), density};
}

float Lights::glowDensity(const SurfacePoint& met, const Vec3& direction, float distance) const {
    if (glows_.empty()) {
        return 0;
    }
    const auto perArea = static_cast<float>(met.evenGlow / glows_.back().powerSoFar);
    return perArea * distance * distance / std::abs(met.faceNormal.dot(direction));
}

} // namespace inbetween
