#pragma once

#include "core/math/types.h"

namespace inbetween {

/// Smooth, within -1 to 1, and zero where all three numbers are whole (Perlin 2002). The viewport's pattern.glsl has
/// the same, bit for bit in its hash.
float gradientNoise(const Vec3& place);

/// One to eight octaves of noise, each twice as fine and half as strong as the last. `folded` sums absolute values,
/// which gives turbulence.
float fractalNoise(Vec3 place, float layers, bool folded);

} // namespace inbetween
