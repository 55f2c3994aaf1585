#pragma once

#include "core/render/lights.h"

namespace inbetween {

/// What one ray from the camera brings back.
struct PathSample {
    Vec3 light = Vec3::Zero();
    Vec3 albedo = Vec3::Zero(); ///< These three are of the first surface.
    Vec3 normal = Vec3::Zero();
    float distance = std::numeric_limits<float>::infinity();
};

/// A path tracer that samples lights at each bounce and weighs them against the bounced ray (Veach 1997).
struct PathTracer {
    const RayScene& scene;
    const Surfaces& surfaces;
    const Lights& lights;
    int bounces; ///< Zero gives direct light only.

    /// `near` and `far` limit the first ray.
    PathSample trace(Ray ray, float near, float far, Sampler& sampler) const;
};

} // namespace inbetween
