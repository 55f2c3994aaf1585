#pragma once

#include "core/geometry/mesh.h"
#include "core/planning/graph.h"

namespace inbetween {

// Each takes a mesh with the matrix that places it, and works where that puts it.

/// The lines along which a plane cuts the faces.
Graph sectionOf(const Mesh& mesh, const Affine& world, const Eigen::Hyperplane<double, 3>& plane);

/// The shortest way along the edges of faces, between the corners that are nearest to two points.
/// Throws an Error if there is none.
Polyline edgeRoute(const Mesh& mesh, const Affine& world, const Vec3d& from, const Vec3d& to);

/// The shorter way over the surface, between the places that are nearest to two points, in the plane that holds both
/// and the mean of their normals. Throws an Error if that plane does not join them.
Polyline sectionRoute(const Mesh& mesh, const Affine& world, const Vec3d& from, const Vec3d& to);

} // namespace inbetween
