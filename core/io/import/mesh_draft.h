#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// Faces of one material as exchange formats hold them, with a vertex repeated wherever a normal or a UV changes.
/// Each list has an entry for every vertex, or is empty.
struct MeshPart {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Vec2> secondUvs;
    std::vector<Vec4> colours; ///< Linear, with alpha.
    std::vector<std::vector<Influence>> influences;
    std::vector<std::vector<Vec3>> shapes; ///< Offsets, by shape.
    std::vector<std::uint32_t> faceSizes;
    std::vector<std::uint32_t> cornerVertices;
};

/// Joins parts into one mesh with a material slot for each. Vertices that stay together whatever the pose become one
/// point, and keep their own normals and UVs. If any part lacks normals, they are made smooth across edges that are
/// flatter than `creaseAngle`.
Mesh weld(std::vector<MeshPart> parts, const std::vector<std::string>& shapeNames, float creaseAngle);

} // namespace inbetween
