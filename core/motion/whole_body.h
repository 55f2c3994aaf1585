#pragma once

#include "core/motion/body.h"

namespace inbetween {

/// A joint that is to be somewhere.
struct Effector {
    std::size_t joint;
    Goal goal;
    bool isHeld = false; ///< It is planted or pinned there, which counts for more than all else.
};

struct PoseGoals {
    std::vector<Effector> effectors;
    GroundHeight ground{}; ///< If there is one, the feet and the trunk stay over it.
    bool balances = false; ///< The weight stays over the feet that are held on the ground, as far as it was.
};

/// The pose near `start` that meets the goals, or comes nearest. In order, these count: limits and what is held,
/// balance, the other effectors, and comfort.
///
/// Each limb is solved exactly, so the unknowns are the trunk's joints alone, and a limb's goal is a bound on how far
/// its top may be from there.
BodyPose solveWholeBody(const Body& body, const BodyPose& start, const PoseGoals& goals);

} // namespace inbetween
