#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// Normals that turn with their points' matrices, as glTF and game engines have them do.
struct SkinnedNormals {
    const Groups* ofPoints;
    std::span<const Vec3> before;
    std::span<Vec3> after;
};

/// Linear blend skinning: moves each point by the weighted mean of its joints' matrices. A point with no influence
/// stays. Every joint that a weight names must have a matrix.
void skinPoints(std::span<Vec3> points, const SkinWeights& weights, std::span<const Affine> joints,
                const SkinnedNormals* normals = nullptr);

/// The same by dual quaternions, which keeps the volume at a twisted joint (Kavan, Collins, Žára and O'Sullivan 2008).
/// Any scale is blended first, about each joint's place among the points, which `centres` gives.
void skinByDualQuaternions(std::span<Vec3> points, const SkinWeights& weights, std::span<const Affine> joints,
                           std::span<const Vec3> centres);

/// Adds a morph target's offsets, one for each point.
void addShape(std::span<Vec3> points, std::span<const Vec3> offsets, float weight);

/// The same along straight lines through its in-betweens. The first and the last line run on past their ends.
void addShape(std::span<Vec3> points, const Shape& shape, float weight);

} // namespace inbetween
