#pragma once

#include "ui/viewport/view/view.h"

namespace inbetween {

// What tells the artist where the view is: the grid, and the axis widget in the corner.

/// Lines a power of ten apart, which fade with distance from `target`. They lie on the ground, or face a view that
/// looks along X or Z without perspective.
Strokes gridStrokes(const View& view, const Vec3& target);
/// The spacing of the grid's plainest lines around a point.
float gridStep(const View& view, const Vec3& point);

void addAxisWidget(Strokes& overlay, const View& view, const std::optional<Vec3>& hovered);
/// The direction of the widget's ball at a pixel.
std::optional<Vec3> axisBallAt(const View& view, const Vec2& pixel);
bool isOnAxisWidget(const View& view, const Vec2& pixel);

} // namespace inbetween
