#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// A polygon's normal times twice its area, whether or not it is flat or convex.
Vec3 areaNormal(const Mesh& mesh, std::size_t face);

/// For each group of faces, their mean normal, weighted by area.
std::vector<Vec3> averageNormals(const Mesh& mesh, const Groups& faces);

/// Normals that are smooth where the faces around a point differ by less than `creaseAngle` radians.
CornerValues<Vec3> creasedNormals(const Mesh& mesh, float creaseAngle);

} // namespace inbetween
