#pragma once

#include "core/motion/body.h"

namespace inbetween {

/// Shifts the body over its feet, which stay as they are, wherever it would otherwise fall over: where its zero-moment
/// point is outside its support. So a lean into a start or a turn is kept. It gives the largest shift.
float balanceMotion(const Body& body, BodyMotion& motion, const GroundHeight& ground, float step, float gravity);

} // namespace inbetween
