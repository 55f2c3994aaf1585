#pragma once

#include "core/render/scene/light_cache.h"
#include "core/render/scene/ray_scene.h"
#include "core/render/shading/sampling.h"

#include <limits>
#include <optional>

namespace inbetween {

/// A ray from the camera. It stands for a cone that starts `width` across, and gains `spread` for each metre.
struct CameraRay {
    RaySegment probe;
    float width = 0;
    float spread = 0;
    Vec2 pixel = Vec2::Zero(); ///< Where it crosses the film, from the top left.
    float slant = 1;           ///< The cosine of its angle with the camera's axis.
    bool isNoisy = false;      ///< Its part of the picture is worth more work for each sample.
};

/// With no sampler, it passes through the middle of the lens as the shutter opens.
CameraRay cameraRayThrough(const Shot& shot, const Eigen::Vector2i& size, const Vec2& pixel,
                           Sampler* sampler = nullptr);

/// Through a random place in a tent filter that reaches one pixel each way.
CameraRay sampleCameraRay(const Shot& shot, const Eigen::Vector2i& size, const Eigen::Vector2i& pixel,
                          Sampler& sampler);

/// What a ray brings back.
struct PathSample {
    Vec3 light = Vec3::Zero();
    float opacity = 1;
    Vec3 albedo = Vec3::Zero(); ///< These two are of the first surface that is not a mirror or clear glass.
    Vec3 normal = Vec3::Zero();
    float distance = std::numeric_limits<float>::infinity();
    std::optional<LightCache::Record> record{};
    bool isOfStandInsAlone = false; ///< It is sure that nothing else met it or shaded it.
};

/// What a ray finds on a stand-in. Each is multiplied by the share of the ray that gets there.
struct CaughtSample {
    Vec3 with = Vec3::Zero(); ///< A catcher's light, with and without what is added.
    Vec3 without = Vec3::Zero();
    Vec3 normal = Vec3::Zero();
    Vec3 photograph = Vec3::Zero();
    float share = 0; ///< That meets a catcher.
    float photographed = 0;
};

} // namespace inbetween
