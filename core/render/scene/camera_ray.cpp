#include "core/render/scene/camera_ray.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Through a thin lens, if the camera has depth of field.
Ray rayThroughLens(const PlacedCamera& camera, const Vec2& point, float aspect, Sampler* sampler) {
    const Ray own = camera.lens.rayAt(Vec2(point.x() * aspect, point.y()) / 2);
    Ray ray{camera.world.linear() * own.origin + camera.world.translation(),
            (camera.world.linear() * own.direction).normalized()};
    if (!camera.lens.blurs() || !sampler) {
        return ray;
    }
    const Vec3 sharp = ray.at(camera.lens.focusDistance / ray.direction.dot(camera.forward()));
    const Vec3 origin = ray.origin + camera.world.linear().leftCols<2>() *
                                         (camera.lens.apertureRadius() * sampleCosine(sampler->pair()).head<2>());
    return {origin, (sharp - origin).normalized()};
}

PlacedCamera cameraAt(const std::vector<PlacedCamera>& cameras, float time) {
    const Between between(time, cameras.size());
    PlacedCamera moving{.lens = cameras[between.first].lens};
    moving.world.matrix() = between.blend([&](std::size_t own) -> const Mat4& { return cameras[own].world.matrix(); });
    moving.lens.focalLength =
        std::lerp(moving.lens.focalLength, cameras[between.first + 1].lens.focalLength, between.share);
    return moving;
}

} // namespace

CameraRay cameraRayThrough(const Shot& shot, const Eigen::Vector2i& size, const Vec2& pixel, Sampler* sampler) {
    const Vec2 place = pixel.cwiseQuotient(size.cast<float>());
    const Vec2 point(2 * place.x() - 1, 1 - 2 * place.y());
    const PlacedCamera& camera = shot.cameras.front();
    CameraRay cameraRay{.probe = {.isFromCamera = true}, .pixel = pixel};
    RaySegment& probe = cameraRay.probe;
    if (shot.cameras.size() == 1 || !sampler) {
        probe.ray = rayThroughLens(camera, point, shot.output.aspect(), sampler);
    } else {
        probe.time = sampler->number();
        probe.ray = rayThroughLens(cameraAt(shot.cameras, probe.time), point, shot.output.aspect(), sampler);
    }
    cameraRay.slant = camera.lens.isPanorama() ? 1 : std::max(probe.ray.direction.dot(camera.forward()), 0.01F);
    probe.from = std::max(camera.lens.near, 0.0F) / cameraRay.slant;
    probe.ray.origin += std::min(camera.lens.near, 0.0F) * probe.ray.direction;
    probe.to = camera.lens.far / cameraRay.slant;
    // Half a pixel, since the samples of a pixel spread over the rest.
    (camera.lens.isPerspective() ? cameraRay.spread : cameraRay.width) =
        (camera.lens.isPanorama() ? pi / 2 : camera.lens.halfHeightAt(1)) / static_cast<float>(size.y());
    return cameraRay;
}

[[gnu::flatten, gnu::noinline]] CameraRay sampleCameraRay(const Shot& shot, const Eigen::Vector2i& size,
                                                          const Eigen::Vector2i& pixel, Sampler& sampler) {
    const Vec2 offset = sampler.pair().unaryExpr([](float random) {
        const float signedShare = 2 * random - 1;
        return 0.5F + std::copysign(1 - std::sqrt(1 - std::abs(signedShare)), signedShare);
    });
    return cameraRayThrough(shot, size, pixel.cast<float>() + offset, &sampler);
}

} // namespace inbetween
