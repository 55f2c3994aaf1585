#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// The part of a box that is nearer to one site than to any other.
struct VoronoiCell {
    VoronoiCell(std::span<const Vec3> sites, Index own, const Box& box);

    Mesh mesh;
    std::vector<Index> neighbours; ///< The sites whose cells it shares a face with.
};

} // namespace inbetween
