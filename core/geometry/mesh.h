#pragma once

#include "core/base/shared.h"
#include "core/math/types.h"

#include <array>
#include <string>

namespace inbetween {

/// A value for each face corner. Corners that are continuous share one value, so seams and hard edges are where
/// indices differ around a point.
template <class T>
struct CornerValues {
    Buffer<T> values;
    Buffer<std::uint32_t> indices; ///< One per corner.

    const T& at(std::size_t corner) const { return values[indices[corner]]; }
    bool empty() const { return values.empty(); }
};

struct Influence {
    std::uint32_t joint = 0; ///< A place in the skin's list of joints.
    float weight = 0;
};

/// Any number of influences for each point; a point's weights sum to one, or it has none.
struct SkinWeights {
    Buffer<std::uint32_t> starts; ///< One per point, and then the total.
    Buffer<Influence> influences;

    std::span<const Influence> of(std::size_t point) const {
        return influences.span().subspan(starts[point], starts[point + 1] - starts[point]);
    }
    bool empty() const { return starts.empty(); }
};

/// A morph target.
struct Shape {
    std::string name;
    Buffer<Vec3> offsets; ///< One per point.
};

struct Triangle {
    std::array<std::uint32_t, 3> corners;
    std::uint32_t face;
};

/// Polygons over welded points, counter-clockwise from outside. With no faces it is a point cloud.
/// A deformed copy shares every buffer but `points` and `normals.values`.
struct Mesh {
    Buffer<Vec3> points;
    Buffer<std::uint32_t> faceStarts;    ///< Each face's first corner, and then the number of corners.
    Buffer<std::uint32_t> cornerPoints;  ///< The point at each corner.
    Buffer<std::uint16_t> faceMaterials; ///< Each face's material slot; empty when all use the first.
    CornerValues<Vec3> normals;          ///< Of unit length. No two points share one.
    CornerValues<Vec2> uvs;              ///< May be empty.
    Buffer<Vec3> colours;                ///< Linear, one per point; may be empty.
    SkinWeights skin;
    std::vector<Shape> shapes;
    Buffer<Triangle> triangles; ///< Derived by `finished`, in face order, from the undeformed points.

    std::size_t faceCount() const { return faceStarts.empty() ? 0 : faceStarts.size() - 1; }
    std::span<const std::uint32_t> pointsOf(std::size_t face) const {
        return cornerPoints.span().subspan(faceStarts[face], faceStarts[face + 1] - faceStarts[face]);
    }
    std::uint16_t materialOf(std::size_t face) const { return faceMaterials.empty() ? 0 : faceMaterials[face]; }
    const Vec3& pointAt(std::size_t corner) const { return points[cornerPoints[corner]]; }
};

/// Checks that every array fits the others, triangulates, and gives flat normals to a mesh that has none.
/// Every mesh that is made or read passes through here. Throws an Error that says what does not fit.
Mesh finished(Mesh mesh);

/// The mesh with its points moved and its normals following.
Mesh withPoints(const Mesh& mesh, std::vector<Vec3> points);

Box boundsOf(std::span<const Vec3> points);

std::size_t bytesOf(const Mesh& mesh);

} // namespace inbetween
