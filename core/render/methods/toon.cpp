#include "core/render/methods/toon.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Both numbers are zero for the sky.
struct Relief {
    Vec3 normal = Vec3::Zero();
    float depth = 0; ///< A measure that is linear across the picture of a plane.
    float distance = std::numeric_limits<float>::infinity();
    bool isToon = false;
};

[[gnu::flatten, gnu::noinline]] Relief reliefAt(const LitScene& scene, const RaySegment& probe,
                                                const std::optional<Hit>& hit, Sampler& sampler) {
    Vec3 weight = Vec3::Ones();
    const std::optional<Intersection> met = scene.meet({probe}, hit, weight, sampler);
    if (!met || met->point.standIn) {
        return {};
    }
    const PlacedCamera& camera = scene.camera();
    const float depth = met->hit.distance * probe.ray.direction.dot(camera.forward());
    return {met->point.normal, camera.lens.isPerspective() ? 1 / depth : depth / camera.lens.height, met->hit.distance,
            scene.isToon(met->point)};
}

/// Whether a line runs between two places on opposite sides of a third. It belongs to the nearest surface.
bool isInked(const Relief& middle, const Relief& one, const Relief& other, bool isPerspective) {
    const float crease =
        std::max((one.normal - middle.normal).squaredNorm(), (other.normal - middle.normal).squaredNorm());
    const float step = std::abs(one.depth + other.depth - 2 * middle.depth);
    if (step > 0.04F * (isPerspective ? std::max({one.depth, other.depth, middle.depth}) : 1)) {
        return std::ranges::min({one, other, middle}, {}, &Relief::distance).isToon;
    }
    return crease > 0.6F && (one.isToon || other.isToon || middle.isToon);
}

} // namespace

[[gnu::flatten, gnu::noinline]] Vec3 toonLight(const LitScene& scene, const SurfacePoint& point, const Vec3& colour,
                                               float time, Sampler& sampler) {
    const Sky::Summary& sky = scene.skySummary;
    Vec3 sum = (sky.floor + sky.ceiling) / 2;
    const auto add = [&](const std::optional<LightSample>& light, bool isBanded) {
        if (!light || !(light->direction.dot(point.faceNormal) > 0) || light->light.isZero(0)) {
            return;
        }
        const float cosine = light->direction.dot(point.normal);
        if (const float level = isBanded ? scene.output().banded(cosine) : cosine; level > 0) {
            sum += level / pi * light->light.cwiseProduct(scene.transmittance(point, *light, time));
        }
    };
    for (std::size_t lamp = 0; lamp < scene.lamps.size(); ++lamp) {
        add(scene.lamps.fromMiddle(lamp, point.position, time), true);
    }
    if (!scene.glows->empty()) {
        add(scene.glows->sample(point, time, sampler.pair()), false);
    }
    add(scene.sunOfPanorama(), true);
    return colour.cwiseProduct(sum);
}

[[gnu::flatten, gnu::noinline]] std::optional<PathSample> inkAt(const LitScene& scene, const CameraRay& cameraRay,
                                                                const std::optional<Hit>& hit, Sampler& sampler) {
    constexpr std::size_t pairs = 3;
    const PlacedCamera& camera = scene.camera();
    const bool widens = camera.lens.isPerspective();
    const float reach = scene.output().inkShare() * camera.lens.halfHeightAt(1);
    const float start = sampler.number();
    const Ray& ray = cameraRay.probe.ray;
    std::array<RaySegment, 2 * pairs> probes;
    for (std::size_t index = 0; index < probes.size(); ++index) {
        const Vec2 way = onCircle((start + static_cast<float>(index)) / probes.size());
        const Vec3 offset = reach * (way.x() * camera.world.linear().col(0) + way.y() * camera.world.linear().col(1));
        probes[index] = cameraRay.probe;
        probes[index].ray = widens ? Ray{ray.origin, (ray.direction / cameraRay.slant + offset).normalized()}
                                   : Ray{ray.origin + offset, ray.direction};
    }
    const RayScene::Hits hits = scene.rays->intersect(probes);
    const auto isAlike = [&](const std::optional<Hit>& own) {
        return own && hit ? own->shotMesh == hit->shotMesh && own->primitive == hit->primitive : !own && !hit;
    };
    if (std::ranges::all_of(std::span(hits).first(probes.size()), isAlike) &&
        (!hit || scene.surfaces->isOpaque(*hit))) {
        return std::nullopt;
    }
    const Relief middle = reliefAt(scene, cameraRay.probe, hit, sampler);
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        const Relief one = reliefAt(scene, probes[pair], hits[pair], sampler);
        if (isInked(middle, one, reliefAt(scene, probes[pair + pairs], hits[pair + pairs], sampler), widens)) {
            const Vec3& ink = scene.output().ink.rgb;
            return PathSample{ink, 1, ink.cwiseMin(1), middle.normal, middle.distance};
        }
    }
    return std::nullopt;
}

} // namespace inbetween
