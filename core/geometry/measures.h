#pragma once

#include "core/geometry/bvh.h"
#include "core/geometry/mesh.h"

#include <array>

namespace inbetween {

inline std::array<Index, 3> pointsOfTriangle(const Mesh& mesh, const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return {mesh.cornerPoints[a], mesh.cornerPoints[b], mesh.cornerPoints[c]};
}

/// With the mesh's points at these places.
float surfaceArea(const Mesh& mesh, std::span<const Vec3> points);
/// The centroid of a closed mesh's volume, or the centre of its box if the volume is zero.
Vec3 centreOfVolume(const Mesh& mesh);

/// Whether a closed mesh holds a point: a ray from there crosses it an odd number of times.
bool encloses(const Bvh& mesh, const Vec3& point);

} // namespace inbetween
