#pragma once

#include "core/dynamics/environment.h"
#include "core/geometry/box_tree.h"

#include <array>
#include <optional>
#include <vector>

namespace inbetween {

/// A plane that touches a barrier, and moves with it.
struct ContactPlane {
    Vec3 normal; ///< Toward the point that asked.
    Vec3 point;
    Vec3 velocity;
    ContactMaterial surface;
};

/// The planes round a point, the nearest first: one on a floor, and three in a corner.
struct ContactPlanes {
    std::array<ContactPlane, 3> planes;
    int count = 0;

    const ContactPlane* begin() const { return planes.data(); }
    const ContactPlane* end() const { return planes.data() + count; }
};

/// The triangles of all barriers, as they move in straight lines through one frame. Times are seconds into it. Both
/// sides of a triangle are solid, so a closed mesh keeps things in as well as out.
class Obstacles {
public:
    Obstacles(const Environment& from, const Environment& to, float seconds);

    bool areStill() const { return areStill_; }

    /// Shortens or bends a straight move so that it crosses nothing and ends `radius` clear of what it would have
    /// crossed. Gives the first thing that it met.
    std::optional<ContactPlane> sweep(const Vec3& from, Vec3& to, float radius, float start, float end) const;
    ContactPlanes around(const Vec3& place, float reach, float time) const;
    /// `sweep`, and then a push out of whatever is nearer than `radius`.
    std::optional<ContactPlane> keepClear(const Vec3& from, Vec3& to, float radius, float start, float end) const;

private:
    using Corners3 = std::array<Vec3, 3>;
    struct Plate {
        std::array<Index, 3> points;
        ContactMaterial surface;
        /// All through the frame it lies between two planes, which rules most things out quickly.
        Vec3 normal;
        float low = HUGE_VALF;
        float high = -HUGE_VALF;

        float gapTo(const Vec3& place) const { return normal.dot(place) - std::clamp(normal.dot(place), low, high); }
    };

    Corners3 cornersAt(const Plate& plate, float time) const;
    Vec3 velocityAt(const Plate& plate, const Vec3& weights) const;
    std::optional<ContactPlane> firstCrossing(const Vec3& from, const Vec3& to, float start, float end) const;

    std::vector<Vec3> points_;
    std::vector<Vec3> velocities_;
    std::vector<Plate> passes_;
    BoxTree tree_;
    bool areStill_ = true;
};

} // namespace inbetween
