#pragma once

#include "core/math/polyline.h"

namespace inbetween {

/// Walls seen from above: lines whose heights are ignored. They may cross, touch and be open. Nothing says what is
/// inside; the floor is whatever can be reached from a point without crossing a wall. Results lie at height zero.
using FloorPlan = std::vector<Polyline>;

/// The floor around a point, on a grid of whole numbers as the polygon libraries need.
struct Floor {
    using Corner = std::array<std::int32_t, 2>;

    /// The outline, and then the holes. None crosses another.
    std::vector<std::vector<Corner>> rings;
    bool fenced = false; ///< No walls surround it, so its outline is a fence well beyond them.
    Vec3d origin;
    double step = 1; ///< Of the grid, in metres.

    Vec3d pointAt(double x, double z) const { return origin + step * Vec3d(x, 0, z); }
};

/// The floor of the first of some points. A fence lies at least `room` from the walls and the points.
/// Throws an Error if there are no walls, or the point is on one.
Floor floorAround(const FloorPlan& plan, std::span<const Vec3d> points, double room);

/// Of the loops that keep `distance` from the walls, the one nearest to a point on its floor, starting beside it.
/// Where walls meet, it turns on arcs of radius `rounding`. Throws an Error if there is no room for one.
Polyline offsetLoop(const FloorPlan& plan, const Vec3d& beside, double distance, double rounding);

} // namespace inbetween
