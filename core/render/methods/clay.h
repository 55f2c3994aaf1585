#pragma once

#include "core/render/scene/lit_scene.h"

namespace inbetween {

/// Ambient occlusion: each surface is pale clay, darkened by what lies within the picture's height of it, and a
/// little where it turns away from the camera. Lights, colours and fog play no part.
PathSample traceClay(const LitScene& scene, const CameraRay& cameraRay, const std::optional<Hit>& hit,
                     Sampler& sampler);

} // namespace inbetween
