#pragma once

#include "core/dynamics/environment.h"
#include "core/dynamics/free_body.h"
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
    FreeBody* body = nullptr; ///< Null for scenery.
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

    /// One that stands still.
    explicit Obstacles(const PlacedMesh& shape) : Obstacles({}, {{}, {{0, shape}}}, 1) {}

    /// Adds rigid bodies for one tick, in place of those of the last. Sweeps must then span that tick.
    void meet(std::span<FreeBody> bodies, float start, float end, std::uint32_t except = 0);
    std::span<FreeBody> bodies() const { return bodies_; }

    bool isEmpty() const { return passes_.empty() && bodies_.empty(); }
    bool areStill() const { return areStill_ && bodies_.empty(); }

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

    /// A part of a rigid body. Questions are put to it in its own space.
    struct Carried {
        const Obstacles* surface;
        FreeBody* body;
        Affine foreseenToOwn;
        std::array<Affine, 2> toWorld; ///< At the start and the end of the tick.
        std::array<Affine, 2> toOwn;

        ContactPlane inWorld(const ContactPlane& own, std::size_t end) const;
    };

    ContactPlanes aroundScenery(const Vec3& place, float reach, float time) const;
    std::optional<ContactPlane> firstSceneryCrossing(const Vec3& from, const Vec3& to, float start, float end) const;
    Corners3 cornersAt(const Plate& plate, float time) const;
    Vec3 velocityAt(const Plate& plate, const Vec3& weights) const;
    std::optional<ContactPlane> firstCrossing(const Vec3& from, const Vec3& to, float start, float end) const;

    std::vector<Vec3> points_;
    std::vector<Vec3> velocities_;
    std::vector<Plate> passes_;
    BoxTree tree_;
    Box bounds_;
    bool areStill_ = true;
    std::span<FreeBody> bodies_;
    std::vector<Carried> carried_;
    BoxTree carriedTree_;
    float tickMiddle_ = 0;
};

} // namespace inbetween
