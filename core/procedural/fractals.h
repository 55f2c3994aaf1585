#pragma once

#include "core/image/image.h"
#include "core/procedural/loft.h"

namespace inbetween {

/// Heights on a square of 2^depth cells a side, by midpoint displacement (Fournier, Fussell and Carpenter 1982). Each
/// halving scales the displacement by `roughness`, from at most 1. A greater depth keeps the heights of a lesser.
Raster<float> displacedHeights(int depth, float roughness, int seed);

/// Smooth, level and centred on the origin, with the first row at the back. It leaves out the cells that `keeps`
/// refuses, given their four corners.
Mesh meshOfGrid(const Raster<Vec3>& points, const std::function<bool(const std::array<Vec3, 4>&)>& keeps = {});

/// Each level puts a peak in the middle third of each piece, outward on a closed outline. At a `peak` of 1 it is
/// equilateral. The fractional part of `depth` scales the last level's peaks.
Polyline kochCurve(Outline outline, float depth, float peak);

/// `corners` are a triangle's or a tetrahedron's. The fractional part of `depth` scales the last level's holes.
Mesh sierpinski(std::span<const Vec3> corners, float depth);

} // namespace inbetween
