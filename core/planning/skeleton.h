#pragma once

#include "core/planning/floor_plan.h"

namespace inbetween {

/// The way through some stops that keeps to the middle of the floor: the shortest along its Voronoi skeleton, among
/// those that are everywhere `clearance` from the walls. It runs evenly from the first stop's height to the last's.
/// Corners are rounded over about `rounding` metres, or less where that would come too near a wall.
/// Throws an Error that says why, if there is no such way.
Spline skeletonRoute(const FloorPlan& plan, std::span<const Vec3d> stops, double clearance, double rounding);

} // namespace inbetween
