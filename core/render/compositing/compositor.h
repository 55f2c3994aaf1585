#pragma once

#include "core/render/scene/film.h"
#include "core/render/scene/lit_scene.h"

namespace inbetween {

/// Lays what was rendered over the plate, the projected photographs or the sky, once its passes have been denoised.
/// The shot's look is put on what was added alone, so that the footage's colours stay as they are. That also takes the
/// plate's grain. `isTransparent` leaves the backdrop out, and keeps the shadows on it as opacity.
void composite(RenderPasses& passes, const Film& film, const LitScene& scene, bool isTransparent, std::uint32_t seed);

} // namespace inbetween
