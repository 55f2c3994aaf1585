#include "core/render/methods/clay.h"

#include <algorithm>

namespace inbetween {

PathSample traceClay(const LitScene& scene, const CameraRay& cameraRay, const std::optional<Hit>& hit,
                     Sampler& sampler) {
    constexpr float clay = 0.75F;
    constexpr float backdrop = 0.2F;
    Vec3 tint = Vec3::Ones();
    const std::optional<Intersection> met = scene.meet(cameraRay, hit, tint, sampler);
    if (!met) {
        const Vec3 light = Vec3::Constant(scene.output().transparent ? 0 : backdrop);
        return {light, scene.output().transparent ? 0.0F : 1.0F, light};
    }
    const SurfacePoint& point = met->point;
    const Vec3 way = axesAround(point.normal) * sampleCosine(sampler.pair());
    const float reach = 2 * scene.camera().lens.halfHeightAt(met->hit.distance);
    const std::optional<Intersection> cover =
        way.dot(point.faceNormal) > 0
            ? scene.meet({{point.leaving(way), cameraRay.probe.time, 0, reach}}, tint, sampler)
            : std::nullopt;
    const float open = cover ? cover->hit.distance / reach : 1;
    const float form = 0.55F + 0.45F * point.normal.dot(Vec3::UnitY() - cameraRay.probe.ray.direction) / 2;
    return {Vec3::Constant(clay * form * open), 1, Vec3::Constant(clay * form), point.normal, met->hit.distance};
}

} // namespace inbetween
