#pragma once

#include "core/motion/body.h"

namespace inbetween {

struct OverlapSettings {
    float frequency = 2.5F; ///< In hertz.
    float damping = 0.45F;
};

/// Lets a line of joints lag behind its keyed motion, swing past, and settle. The first and the last pose stay.
///
/// Each joint's lag is a damped oscillator, which is driven by how its bone's turn and its pivot's travel change. That
/// is linear, so a short bone that stands upright cannot topple, as a simulated one would.
void addOverlap(const Body& body, BodyMotion& motion, const JointLine& line, const OverlapSettings& settings,
                float step);

} // namespace inbetween
