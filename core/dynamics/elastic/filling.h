#pragma once

#include "core/dynamics/elastic/masses.h"

#include <array>
#include <vector>

namespace inbetween {

/// Tetrahedra that fill a mesh, five to each cell of a grid, with the mesh riding in them. An open mesh gets a shell.
struct Filling {
    struct Tetrahedron {
        std::array<Index, 4> nodes;
        Eigen::Matrix3d inverseRest; ///< Of its three edges from the first node.
        double volume;
    };

    /// The grid lies along the mesh's own axes, with `cells` along the longest. Throws an Error if it has no size.
    Filling(const PlacedMesh& shape, int cells);

    std::vector<Vec3d> nodes;
    std::vector<Tetrahedron> tetrahedra;
    std::vector<EmbeddedPoint> points; ///< One for each of the mesh's.
    std::vector<EmbeddedPoint> skin;   ///< Spread evenly over its faces, about half a cell apart.
    std::vector<Index> knots;          ///< Some of its points, no closer together than that.
    double cell = 0;                   ///< The shortest side of one.
    double span = 0;                   ///< The mesh's longest side.
};

} // namespace inbetween
