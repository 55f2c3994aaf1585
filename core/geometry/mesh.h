#pragma once

#include "core/base/lazy.h"
#include "core/base/shared.h"
#include "core/math/types.h"

#include <array>
#include <map>
#include <optional>
#include <string>

namespace inbetween {

class NormalPlan;

/// The number of a point, a corner or a face.
using Index = std::uint32_t;

struct Edge {
    Edge() = default;
    Edge(Index one, Index other) : low(std::min(one, other)), high(std::max(one, other)) {}

    Index low = 0;
    Index high = 0;

    bool has(Index point) const { return point == low || point == high; }
    auto operator<=>(const Edge&) const = default;
};

struct Crease {
    static constexpr float permanent = 10;

    Edge edge;
    float sharpness = 0; ///< For how many levels of subdivision it stays sharp.
};

/// Lists of numbers, laid end to end.
struct Groups {
    Buffer<Index> starts; ///< One for each list, and then the total.
    Buffer<Index> members;

    std::span<const Index> of(std::size_t group) const {
        return members.span().subspan(starts[group], starts[group + 1] - starts[group]);
    }
};

/// For each of `count` groups, the places in a list that name it; or, given `labels`, the labels of those places.
Groups groupsOf(std::span<const Index> named, std::size_t count, std::span<const Index> labels = {});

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

/// Collects skin weights one point after another.
class SkinBuilder {
public:
    void add(Index joint, float weight);
    /// Drops the point's negligible weights, and makes the rest sum to one.
    void endPoint();
    SkinWeights take() { return {Buffer(std::move(starts_)), Buffer(std::move(influences_))}; }

private:
    std::vector<Index> starts_{0};
    std::vector<Influence> influences_;
};

/// What a morph target passes through on its way.
struct InBetween {
    float weight = 0;     ///< At which it is reached. Neither 0 nor 1.
    Buffer<Vec3> offsets; ///< One per point.
};

/// A morph target.
struct Shape {
    std::string name;
    Buffer<Vec3> offsets;                ///< One per point, at a weight of 1.
    std::vector<InBetween> inBetweens{}; ///< In the order of their weights.

    /// Those of one of its in-betweens, or else its own.
    const Buffer<Vec3>& offsetsAt(std::optional<std::size_t> inBetween) const {
        return inBetween && *inBetween < inBetweens.size() ? inBetweens[*inBetween].offsets : offsets;
    }
    Buffer<Vec3>& offsetsAt(std::optional<std::size_t> inBetween) {
        return inBetween && *inBetween < inBetweens.size() ? inBetweens[*inBetween].offsets : offsets;
    }
    /// It differs whenever any of its offsets do.
    Revision revision() const {
        Revision latest = offsets.revision();
        for (const InBetween& own : inBetweens) {
            latest = std::max(latest, own.offsets.revision());
        }
        return latest;
    }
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
    CornerValues<Vec2> secondUvs;        ///< Likewise.
    Buffer<Vec3> colours;                ///< Linear, one per point; may be empty.
    Buffer<float> alphas;                ///< One per point, which multiplies the opacity; may be empty.
    SkinWeights skin;
    Buffer<float> dualShares; ///< How much of a dual-quaternion skin each point takes as such; empty for all of it.
    std::vector<Shape> shapes;
    std::vector<Buffer<float>> masks; ///< Painted weights, from 0 to 1, with one for each point.
    Buffer<Crease> creases;           ///< In the order of their edges.
    bool hasAuthoredNormals = false;  ///< They then turn with the surface as it moves, and are not made afresh.

    // These are derived by `finished`.
    Buffer<Triangle> triangles;  ///< In face order, from the undeformed points.
    Lazy<NormalPlan> normalPlan; ///< Made when the points first move.

    std::size_t faceCount() const { return faceStarts.empty() ? 0 : faceStarts.size() - 1; }
    std::span<const std::uint32_t> pointsOf(std::size_t face) const {
        return cornerPoints.span().subspan(faceStarts[face], faceStarts[face + 1] - faceStarts[face]);
    }
    std::uint16_t materialOf(std::size_t face) const { return faceMaterials.empty() ? 0 : faceMaterials[face]; }
    /// A mesh that lacks a second set gives its first.
    const CornerValues<Vec2>& uvSet(bool second) const { return second && !secondUvs.empty() ? secondUvs : uvs; }
    const Vec3& pointAt(std::size_t corner) const { return points[cornerPoints[corner]]; }
};

/// Checks that every array fits the others, triangulates, and gives flat normals to a mesh that has none.
/// Every mesh that is made or read passes through here. Throws an Error that says what does not fit.
Mesh finished(Mesh mesh);

/// The mesh with its points moved. Its normals follow, unless they are given.
Mesh withPoints(const Mesh& mesh, std::vector<Vec3> points, std::vector<Vec3> normals = {});

/// For each point, the normals that it has.
Groups normalsOfPoints(const Mesh& mesh);

std::vector<Index> facesOfCorners(const Mesh& mesh);

/// Zero for an edge that has no crease.
float sharpnessOf(const Mesh& mesh, Edge edge);
Buffer<Crease> creasesFrom(const std::map<Edge, float>& sharpnesses);

Box boundsOf(std::span<const Vec3> points);

/// Without what it shares with an earlier version of it.
std::size_t bytesOf(const Mesh& mesh, const Mesh* earlier = nullptr);

} // namespace inbetween
