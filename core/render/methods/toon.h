#pragma once

#include "core/render/scene/lit_scene.h"

namespace inbetween {

/// What a toon surface of some colour sends out: even light from the sky, and bands of light from each lamp.
Vec3 toonLight(const LitScene& scene, const SurfacePoint& point, const Vec3& colour, float time, Sampler& sampler);

/// The outline, where rays on either side of one find a silhouette, a step or a crease of a toon surface (Choudhury
/// and Parker 2009). Nothing elsewhere. The viewport's ink.frag has the same rule.
std::optional<PathSample> inkAt(const LitScene& scene, const CameraRay& cameraRay, const std::optional<Hit>& hit,
                                Sampler& sampler);

} // namespace inbetween
