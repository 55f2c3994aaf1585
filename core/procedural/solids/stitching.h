#pragma once

#include "core/geometry/mesh.h"

#include <vector>

namespace inbetween {

/// Polygons over shared points of the grid of exact.h.
struct GridPolygons {
    std::vector<Vec3d> points;
    std::vector<std::vector<Index>> faces;
};

/// Welds the corners that coincide, and adds to each edge the corners of its neighbours that lie along it. So polygons
/// that together have no gap come to share all their edges.
GridPolygons stitched(std::span<const std::vector<Vec3d>> polygons);

} // namespace inbetween
