#pragma once

#include "core/render/scene/lit_scene.h"

namespace inbetween {

/// Draws the toon look's outline over what a ray brought back, where rays on either side of it find a silhouette, a
/// step or a crease (Choudhury and Parker 2009). The viewport's ink.frag has the same rule.
PathSample inked(const LitScene& scene, const CameraRay& cameraRay, PathSample path, Sampler& sampler);

} // namespace inbetween
