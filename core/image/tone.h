#pragma once

#include "core/image/image.h"
#include "core/math/colour.h"

namespace inbetween {

/// Scene-linear colour and its opacity, not premultiplied, as the bits of half floats.
using LightImage = Raster<std::array<std::uint16_t, 4>>;

/// `light` is premultiplied.
LightImage lightImageOf(const Raster<Vec3>& light, const Raster<float>& opacity);
/// As display sRGB.
Pixels toDisplay(const LightImage& image, const Look& look);

} // namespace inbetween
