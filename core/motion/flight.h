#pragma once

#include "core/motion/body.h"

namespace inbetween {

/// Frames that are counted from the first of a motion. Both ends are included.
struct FrameRun {
    std::size_t first;
    std::size_t last;
};

/// From the last frame on the ground to the first that is on it again.
std::vector<FrameRun> findFlights(const Body& body, const BodyMotion& motion, const GroundHeight& ground, float step);

/// How long a body really takes to get from the first pose to the last over the highest of them. Nothing if it does not
/// rise over both.
std::optional<float> secondsForHeight(const Body& body, std::span<const BodyPose> poses, const Vec3& gravity);

/// Moves and turns the poses between the first and the last as wholes, so that the centre of mass falls freely and the
/// angular momentum about it is constant. The number of turns is kept. `step` is the time between poses.
///
/// It gives the angle by which no free turn could reach the last pose. That much is spread over the flight.
float makeFlight(const Body& body, std::span<BodyPose> poses, float step, const Vec3& gravity);

} // namespace inbetween
