#pragma once

#include "core/dynamics/environment.h"
#include "core/geometry/box_tree.h"

namespace inbetween {

/// A place as it is seen from above.
inline Vec2 inPlan(const Vec3& place) {
    return {place.x(), place.z()};
}
inline Vec3 onLevel(const Vec2& place, float height = 0) {
    return {place.x(), height, place.y()};
}

/// The steep faces of barriers, seen from above.
class CrowdWalls {
public:
    /// Anything lower than this is stepped onto.
    static constexpr float stepHeight = 0.35F;

    /// Only those that people with their feet between two heights could walk into.
    CrowdWalls(std::span<const Barrier> barriers, float lowest, float highest);

    bool empty() const { return walls_.empty(); }
    const Box& bounds() const { return bounds_; }
    std::size_t digest() const;

    /// Calls `visit` with the nearest point of each wall that is within a reach.
    template <class Visit>
    void forEachNear(const Vec2& place, float reach, const Visit& visit) const {
        tree_.forEachMeeting({onLevel(place.array() - reach), onLevel(place.array() + reach)}, [&](Index wall) {
            if (const Vec2 point = walls_[wall].nearestTo(place); (point - place).squaredNorm() < reach * reach) {
                visit(point);
            }
        });
    }
    /// Whether a straight way crosses no wall, and keeps clear of their ends.
    bool isClear(const Vec2& from, const Vec2& to, float clearance) const;

private:
    struct Segment {
        Vec2 from;
        Vec2 to;

        Vec2 nearestTo(const Vec2& place) const {
            return from + std::clamp((place - from).dot(to - from) / ((to - from).squaredNorm() + 1e-20F), 0.0F, 1.0F) *
                              (to - from);
        }
        bool parts(const Segment& other) const;
    };

    std::vector<Segment> walls_;
    BoxTree tree_;
    Box bounds_;
};

/// The shortest ways round walls to one goal, from every cell of a grid (Dijkstra 1959).
class FlowField {
public:
    /// It covers a region and the walls that are near it.
    FlowField(const CrowdWalls& walls, Box region, const Vec2& goal, float clearance);

    /// A place a little way on. Nothing where there is no way.
    std::optional<Vec2> ahead(const Vec2& place) const;

private:
    int cellAt(const Vec2& place) const;
    Vec2 middleOf(int cell) const;

    Vec2 origin_;
    float spacing_;
    Eigen::Array2i counts_;
    std::vector<int> next_; ///< Below zero where there is none.
};

} // namespace inbetween
