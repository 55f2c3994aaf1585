#pragma once

#include "core/math/rail.h"
#include "core/motion/body.h"

namespace inbetween {

/// A path as seen from above, laid on the ground. Beyond its ends it goes straight on.
class WalkRoute {
public:
    /// It is followed in steps of `spacing`, so it climbs a slope that covers the path, and passes under a roof. Throws
    /// an Error if the path only goes up or down.
    WalkRoute(const Rail& rail, const GroundHeight& ground, float spacing);

    float length() const { return spacing_ * static_cast<float>(points_.size() - 1); }
    Vec3 placeAt(float distance) const;
    /// The level turn that takes `forward` along it.
    Quat headingAt(float distance, const Vec3& forward) const;

private:
    std::vector<Vec3> points_;
    float spacing_;
};

/// Adds a steady level move of `step` for each frame.
void addTravel(const Body& body, BodyMotion& motion, const Vec3& step);

/// Bends the straight line from the first pose to the last onto a route, from its start. `floor` is the height that the
/// motion stands on. Throws an Error if it does not travel.
void steerAlong(const Body& body, BodyMotion& motion, const WalkRoute& route, float floor, float step);

} // namespace inbetween
