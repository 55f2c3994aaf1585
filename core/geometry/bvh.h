#pragma once

#include "core/geometry/mesh.h"

#include <functional>
#include <optional>

namespace inbetween {

struct RayHit {
    float along; ///< How many times the direction fits between the origin and the face.
    Index face;
};

struct NearestPoint {
    Vec3 point;
    Index face;
};

/// Whether the half-line from `origin` along `direction` meets a box, and if so how far along it enters.
std::optional<float> entryInto(const Box& box, const Vec3& origin, const Vec3& direction);

/// How far along the ray it hits the triangle, from the front or the back.
std::optional<float> hitOnTriangle(const std::array<Vec3, 3>& corners, const Vec3& origin, const Vec3& direction);

/// A bounding volume hierarchy over a mesh's triangles, for rays and nearest points. Triangles are ordered once along a
/// Morton curve, and the tree is the complete binary one over that order, so a deformed mesh needs only new boxes.
class Bvh {
public:
    /// A tree over no more than this many is built in about a millisecond.
    static constexpr std::size_t quickTriangles = 10'000;

    explicit Bvh(const Mesh& mesh);

    /// For the same mesh with its points moved.
    void refit(const Mesh& mesh);

    std::optional<RayHit> cast(const Vec3& origin, const Vec3& direction) const;
    /// Nothing for a mesh with no faces.
    std::optional<NearestPoint> nearest(const Vec3& point) const;

    /// Whether any triangle is accepted. Those in a box that `mayHold` refuses are not tried.
    bool anyOf(const std::function<bool(const Box&)>& mayHold,
               const std::function<bool(const std::array<Vec3, 3>&)>& accepts) const;

private:
    struct Item {
        std::array<Index, 3> points;
        Index face;
    };

    std::array<Vec3, 3> cornersOf(const Item& item) const {
        return {points_[item.points[0]], points_[item.points[1]], points_[item.points[2]]};
    }
    std::span<const Item> itemsIn(std::size_t leaf) const;
    /// Calls `visit` on the items of each leaf whose `cost` is below `best`, which `visit` lowers.
    template <class Cost, class Visit>
    void search(const float& best, Cost&& cost, Visit&& visit) const;

    Buffer<Item> items_;
    Buffer<Vec3> points_;
    std::vector<Box> boxes_; ///< The root is at 1, and the children of n at 2n and 2n + 1.
};

/// A tree for a mesh: one that was lately used, one refitted from another pose of it, or a new one. It keeps one
/// tree for each topology and replaces it with the refitted one, where a `Memo` would keep every pose.
Shared<Bvh> bvhOf(const Mesh& mesh);

} // namespace inbetween
