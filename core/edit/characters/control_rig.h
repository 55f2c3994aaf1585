#pragma once

#include "core/edit/characters/clip_transfer.h"

namespace inbetween {

struct RigOptions {
    bool twist = true; ///< Whether a skinned limb gets twist joints, if it has none.
    bool stretch = false;
    float tolerance =
        0; ///< How far a clip may stray, in metres. Zero stands for a thousandth of the character's height.
};

struct RigReport {
    ObjectId body; ///< The control of the hips.
    std::size_t controls = 0;
    TransferReport clips{};
};

/// Gives a skeleton a control for each part that has a role, and moves its clips onto those. Its pose stays. Throws an
/// Error if it has no limbs, or has IK or a rig already.
RigReport buildControlRig(Document& document, const EditContext& context, ObjectId character,
                          const RigOptions& options = {});

} // namespace inbetween
