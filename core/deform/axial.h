#pragma once

#include "core/math/types.h"

namespace inbetween {

// Deformations about an axis (Barr 1984). A point's Y is its distance along the axis, and each acts from 0 to `length`.
// Beyond that, points go with the nearer end.

/// Curves toward +X, keeping the length of the axis.
Vec3 bent(const Vec3& point, float length, float angle);

Vec3 twisted(const Vec3& point, float length, float angle);

/// The far end's width is multiplied by `factor`.
Vec3 tapered(const Vec3& point, float length, float factor);

/// Multiplies the length, and keeps the volume of every slice. With `bulge` at 1, the middle changes most.
Vec3 squashed(const Vec3& point, float length, float stretch, float bulge);

} // namespace inbetween
