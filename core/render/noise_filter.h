#pragma once

#include "core/render/scene/film.h"

namespace inbetween {

/// Cleans the light in a few milliseconds, with an edge-avoiding à-trous wavelet (Dammertz and others 2010). It works
/// on the light over the albedo, so that textures stay sharp, and blurs only what the variance can explain (Schied and
/// others 2017).
void filterNoise(RenderPasses& passes);

} // namespace inbetween
