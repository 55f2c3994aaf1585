#pragma once

#include "core/render/scene/lit_scene.h"

#include <functional>

namespace inbetween {

class BounceMap;

/// Whitted's ray tracing (1980): direct light, and rays that branch at each mirror and glass. What it does not trace
/// comes from `bounced`. Without that, it comes evenly from the sky, and lamps have no size and so cast sharp shadows.
class RecursiveTracer {
public:
    RecursiveTracer(const LitScene& scene, const BounceMap* bounced) : scene_(&scene), bounced_(bounced) {}

    PathSample trace(const CameraRay& cameraRay, const std::optional<Hit>& hit, Sampler& sampler) const;

private:
    Vec3 shade(const SurfacePoint& point, const CameraRay& cameraRay, const Vec3& matt, Sampler& sampler) const;
    Vec3 ambientAt(const Vec3& normal) const;

    const LitScene* scene_;
    const BounceMap* bounced_;
};

/// Visits each surface that such a tracer would shade for a ray.
void forEachSeen(const LitScene& scene, const CameraRay& cameraRay,
                 const std::function<void(const SurfacePoint&)>& visit);

} // namespace inbetween
