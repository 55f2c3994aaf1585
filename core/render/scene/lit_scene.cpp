#include "core/render/scene/lit_scene.h"

#include <utility>
#include <vector>

namespace inbetween {
namespace {

/// For each moment of the shot.
std::vector<std::vector<PlacedLight>> lightsOf(const Shot& shot, const Sky& sky) {
    std::vector<std::vector<PlacedLight>> moments;
    moments.reserve(shot.moments.size());
    for (const Frame& frame : shot.moments) {
        moments.push_back(frame.lights);
        if (sky.lamp()) {
            moments.back().push_back(*sky.lamp());
        }
    }
    return moments;
}

} // namespace

Transmittance::Transmittance(const SurfacePoint& point, const Vec3& direction)
    : chance(1 - point.opacity), light(Vec3::Constant(chance)) {
    if (point.finish.material->isThinGlass()) {
        const float share = point.opacity * Bsdf(point.finish, {0, 0, -direction.dot(point.normal)}).passage();
        chance += share;
        light += share * point.finish.colour;
    }
}

LitScene::LitScene(const Shot& shown, std::span<const ShotMesh> ownProps, const RayScene& ownRays,
                   const Surfaces& ownSurfaces, const EmissiveTriangles& ownGlows, Sky ownSky)
    : shot(&shown), shotMeshes(ownProps), rays(&ownRays), surfaces(&ownSurfaces), sky(std::move(ownSky)),
      skySummary(sky.summary()), lamps(lightsOf(shown, sky)), glows(&ownGlows), fog(shown.frame().world),
      media(shown.frame()), grid(camera()) {}

bool LitScene::passes(const SurfacePoint& point, const Vec3& direction, Vec3& throughput, Sampler& sampler) const {
    if (!surfaces->anySeeThrough()) {
        return point.opacity == 0;
    }
    const auto [chance, light] = Transmittance(point, direction);
    if (chance > 0 && sampler.number() < chance) {
        throughput.array() *= light.array() / chance;
        return true;
    }
    throughput *= point.opacity / (1 - chance);
    return false;
}

[[gnu::flatten, gnu::noinline]] std::optional<Intersection> LitScene::meet(CameraRay cameraRay, std::optional<Hit> hit,
                                                                           Vec3& throughput, Sampler& sampler) const {
    for (int layer = 1; hit; ++layer) {
        const SurfacePoint point =
            surfaces->at(*hit, cameraRay.probe, cameraRay.width + cameraRay.spread * hit->distance);
        if (layer == mostLayers || !passes(point, cameraRay.probe.ray.direction, throughput, sampler)) {
            return Intersection{point, *hit};
        }
        cameraRay.probe.from = point.beyond(hit->distance);
        hit = rays->intersect(cameraRay.probe);
    }
    return std::nullopt;
}

[[gnu::flatten, gnu::noinline]] Vec3 LitScene::transmittance(RaySegment probe) const {
    const bool crossesGlass = !output().followsPaths() && surfaces->anyGlass();
    const bool blocked = rays->blocked(probe);
    if (blocked && !surfaces->anySeeThrough() && !crossesGlass) {
        return Vec3::Zero();
    }
    Vec3 through = Vec3::Constant(fog.clearness(probe) * (media.isThere() ? media.clearness(probe) : 1));
    for (int layer = 0; blocked && layer < mostLayers && !through.isZero(0); ++layer) {
        const std::optional<Hit> hit = rays->intersect(probe);
        if (!hit) {
            break;
        }
        if (surfaces->isOpaque(*hit)) {
            return Vec3::Zero();
        }
        const SurfacePoint point = surfaces->at(*hit, probe, 0);
        Vec3 own = Transmittance(point, probe.ray.direction).light;
        if (crossesGlass && point.finish.solidGlass() > 0) {
            const float reflected =
                dielectricReflectance(-probe.ray.direction.dot(point.normal), point.finish.material->index);
            own += point.opacity * point.finish.solidGlass() * (1 - reflected) * point.finish.colour.cwiseSqrt();
        }
        through.array() *= own.array();
        probe.from = point.beyond(hit->distance);
    }
    return through;
}

std::optional<LightSample> LitScene::sunOfPanorama() const {
    constexpr float endless = std::numeric_limits<float>::infinity();
    const std::optional<PlacedLight>& sun = skySummary.sun;
    return sky.isSampled() && sun ? std::optional(LightSample{-sun->direction, endless, sun->light.colour.rgb, endless})
                                  : std::nullopt;
}

[[gnu::noinline]] Vec3 LitScene::haze(const RaySegment& probe, Sampler& sampler) const {
    const Vec2 random = sampler.pair();
    const std::optional<Fog::Spot> spot = fog.sampleSpot(probe, lamps.placeOfOne(random.y()), random.x());
    Vec3 sum = Vec3::Zero();
    if (spot) {
        const SurfacePoint point{.position = probe.ray.at(spot->distance), .faceNormal = Vec3::Zero()};
        sampleLights(point, probe.time, sampler, [&](const LightSample& light) {
            sum += spot->weight * fog.phase(light.direction.dot(probe.ray.direction)) *
                   light.light.cwiseProduct(transmittance(point, light, probe.time));
        });
    }
    return sum.cwiseProduct(fog.colour());
}

[[gnu::noinline]] Vec3 LitScene::lightOnSmoke(const Vec3& place, float time, Sampler& sampler) const {
    const SurfacePoint point{.position = place, .faceNormal = Vec3::Zero()};
    Vec3 sum = Vec3::Zero();
    sampleLights(point, time, sampler,
                 [&](const LightSample& light) { sum += light.light.cwiseProduct(transmittance(point, light, time)); });
    return Media::phase * sum;
}

} // namespace inbetween
