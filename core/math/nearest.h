#pragma once

#include "core/math/types.h"

#include <array>

namespace inbetween {

/// How far along a segment, from 0 to 1, it comes nearest to a point.
double shareNearest(const Vec3d& from, const Vec3d& to, const Vec3d& point);
double distanceToSegment(const Vec3d& from, const Vec3d& to, const Vec3d& point);

Vec3d nearestOnTriangle(const std::array<Vec3d, 3>& corners, const Vec3d& point);

} // namespace inbetween
