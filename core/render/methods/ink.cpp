#include "core/render/methods/ink.h"

#include <algorithm>
#include <cmath>

namespace inbetween {

PathSample inked(const LitScene& scene, const CameraRay& cameraRay, PathSample path, Sampler& sampler) {
    const PlacedCamera& camera = scene.camera();
    const bool widens = camera.lens.isPerspective();
    const float reach = scene.output().inkShare() * camera.lens.halfHeightAt(1);
    // A normal, and a measure of depth that is linear across the picture of a plane. Both are zero for the sky.
    const auto shapeAt = [&](const Vec3& offset) -> Vec4 {
        CameraRay own = cameraRay;
        Ray& ray = own.probe.ray;
        ray = widens ? Ray{ray.origin, (ray.direction / cameraRay.slant + offset).normalized()}
                     : Ray{ray.origin + offset, ray.direction};
        Vec3 weight = Vec3::Ones();
        const std::optional<Intersection> met = scene.meet(own, weight, sampler);
        if (!met) {
            return Vec4::Zero();
        }
        const float depth = met->distance * ray.direction.dot(camera.forward());
        return (Vec4() << met->point.normal, widens ? 1 / depth : depth / camera.lens.height).finished();
    };
    const Vec4 middle = shapeAt(Vec3::Zero());
    const float start = sampler.number();
    for (int pair = 0; reach > 0 && pair < 3; ++pair) {
        const float angle = (start + static_cast<float>(pair)) * pi / 3;
        const Vec3 offset = reach * camera.world.linear().leftCols<2>() * Vec2(std::cos(angle), std::sin(angle));
        const Vec4 one = shapeAt(offset);
        const Vec4 other = shapeAt(-offset);
        const float crease = std::max((one - middle).head<3>().squaredNorm(), (other - middle).head<3>().squaredNorm());
        const float step = std::abs(one.w() + other.w() - 2 * middle.w());
        if (crease > 0.6F || step > 0.04F * (widens ? std::max({one.w(), other.w(), middle.w()}) : 1)) {
            path.light = scene.output().ink.rgb;
            path.albedo = path.light.cwiseMin(1);
            path.opacity = 1;
            break;
        }
    }
    return path;
}

} // namespace inbetween
