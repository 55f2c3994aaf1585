#pragma once

#include "core/math/types.h"

#include <array>
#include <span>

namespace inbetween {

/// The control points of a bicubic Bézier patch, numbered along u first.
using PatchPoints = std::array<Vec3, 16>;

/// Lays points over a patch. `toFlat` gives each one's u and v, from 0 to 1 across the patch, and its height, which it
/// keeps along the patch's normal. Beyond the patch, the surface is carried straight on.
void deformByPatch(std::span<Vec3> points, const Affine& toFlat, const PatchPoints& patch);

} // namespace inbetween
