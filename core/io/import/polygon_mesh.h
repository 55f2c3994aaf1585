#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// Polygons as the programs that model with them save them: shared points, and other values corner by corner.
struct PolygonMesh {
    Mesh mesh{}; ///< With its faces, their materials, and what belongs to its points and edges.
    // Each of these has an entry for every corner, or is empty.
    std::vector<Vec3> normals{};
    std::vector<Vec2> uvs{};
    std::vector<Vec2> secondUvs{};
    std::vector<Vec4> colours{}; ///< Linear, with alpha.
    /// For a mesh with no normals: whether shading is smooth across an edge, which starts at a corner of each of two
    /// faces. Without this, it is smooth wherever they meet at less than 30°.
    std::function<bool(Index, Index)> isSmooth{};
};

/// Points that no face uses are left out, and one whose corners differ in colour becomes several. Throws an Error if
/// the lists do not fit together.
Mesh meshOf(PolygonMesh polygons);

/// Keeps the colours unless they are all white, and the alphas unless they are all one.
void setPointColours(Mesh& mesh, std::span<const Vec4> colours);

} // namespace inbetween
