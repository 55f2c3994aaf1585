#pragma once

#include "core/motion/body.h"

namespace inbetween {

/// The convex hull of some points as seen from above, at their own heights.
class SupportPolygon {
public:
    /// A place is inside an edge while its dot product with `inward` is at least `offset`.
    struct Edge {
        Vec3 inward;
        float offset;
    };

    explicit SupportPolygon(std::vector<Vec3> points);

    std::span<const Vec3> corners() const { return corners_; }
    /// It has none if it has no area.
    std::vector<Edge> edges() const;
    /// Drawn toward its middle, to a share of its size.
    SupportPolygon shrunk(float share) const;
    /// The least level move that takes a place inside it. It must have a corner.
    Vec3 wayInto(const Vec3& place) const;

private:
    std::vector<Vec3> corners_;
};

/// How far the lowest point of a limb's sole, or of a hand, is over the ground.
float clearanceOf(const Body& body, const BodyPose& pose, std::size_t limb, const GroundHeight& ground);
/// The same for all of the body.
float clearanceOf(const Body& body, const BodyPose& pose, const GroundHeight& ground);

/// What is nearer to the ground than this stands on it.
inline float touchingDistance(const Body& body) {
    return 0.04F * body.legLength();
}

/// Under the soles and the hands that touch the ground.
SupportPolygon supportOf(const Body& body, const BodyPose& pose, const GroundHeight& ground);

} // namespace inbetween
