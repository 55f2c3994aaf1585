#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// A closed surface through points that need no normals. It is what a ball cannot reach as it rolls over them from
/// outside, drawn onto the planes that fit them. `bridge` is the ball's radius, in the points' own spacings. A cloud
/// with wider holes, such as a scan of one side, gives a thin shell. `cells` is the most along its longest side.
Mesh surfaceOfCloud(std::span<const Vec3> points, int cells, float bridge);

} // namespace inbetween
