#pragma once

#include "core/edit/characters/rig_motion.h"
#include "core/edit/context.h"

namespace inbetween {

struct TransferReport {
    std::size_t clips = 0;
    std::size_t keysBefore = 0; ///< Each of a value's numbers counts.
    std::size_t keysAfter = 0;
    float error = 0; ///< The furthest that any flesh strays, in metres.
};

/// Moves the pose and the keys of a character's joints onto the FK controls of its new rig, and turns on the IK of its
/// legs. A clip that moved the joints plays as it did, between frames too, so it keys each IK blend, and `twist` if
/// there is such a slider, at zero.
TransferReport transferClips(Document& document, const EditContext& context, const UnriggedCharacter& source,
                             float tolerance, const std::optional<Channel>& twist);

} // namespace inbetween
