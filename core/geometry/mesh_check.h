#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// The places where a mesh is not one closed surface with one outside. Each list is in order.
struct MeshFaults {
    std::vector<Edge> boundaries;
    std::vector<Edge> nonManifoldEdges;   ///< With more than two faces.
    std::vector<Index> nonManifoldPoints; ///< Where separate fans of faces touch.
    /// Those that face inward on a closed piece, or against most of an open one.
    std::vector<Index> flippedFaces;
};

MeshFaults checkMesh(const Mesh& mesh);

} // namespace inbetween
