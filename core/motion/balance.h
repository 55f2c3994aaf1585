#pragma once

#include "core/motion/body.h"

namespace inbetween {

/// Shifts the body over its feet, which stay as they are, wherever it would otherwise fall over: where its zero-moment
/// point is outside its support. So a lean into a start or a turn is kept. It gives the largest shift.
float balanceMotion(const Body& body, BodyMotion& motion, const GroundHeight& ground, float step, float gravity);

struct OverlapSettings {
    float frequency = 2.5F; ///< In hertz.
    float damping = 0.35F;
};

/// Lets a line of joints lag behind what carries it, swing past, and settle. It begins as it was.
void addOverlap(const Body& body, BodyMotion& motion, const JointLine& line, const OverlapSettings& settings,
                float step);

} // namespace inbetween
