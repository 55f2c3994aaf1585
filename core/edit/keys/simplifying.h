#pragma once

#include "core/edit/keys/key_selection.h"

namespace inbetween {

struct Simplified {
    KeySelection keys; ///< Those that are left.
    float error = 0;   ///< The furthest that anything has moved, in metres.
};

/// Removes chosen keys while nothing in the scene moves further than a distance in the world, on frames or half way
/// between them. A value that moves nothing, such as a colour, may stray a thousandth of its range for each millimetre,
/// and 2% at most.
Simplified simplifyKeys(Document& document, const EditContext& context, const KeySelection& selection, float tolerance);

} // namespace inbetween
