#pragma once

#include "core/edit/motion/take.h"

namespace inbetween {

struct UnbakeReport {
    std::size_t poses = 0;
    float error = 0; ///< The furthest that any joint is from where it was, on a frame.
    float slide = 0; ///< The furthest that a planted foot or hand gets from where it came down.
};

/// Replaces a character's keys in a range by few whole poses with fitted tangents, so that no joint strays further than
/// a tolerance in the world. Part of that is spent on holding what is planted still. A layer that overrides takes all
/// of the character's motion, and any other only what it has.
UnbakeReport unbake(Document& document, const EditContext& context, const Take& take, float tolerance);

} // namespace inbetween
