#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"

namespace inbetween {

// Adding IK and controls. None of these moves the pose, in any clip.

/// Adds a target, and for two bones a pole. A leg's target rolls its foot. Where the chain is animated, they are keyed
/// to follow it. Gives the target. Throws an Error unless `end` is under `top`.
ObjectId addIk(Document& document, const EditContext& context, ObjectId top, ObjectId end);

/// Adds a path through the chain's joints, and gives it.
ObjectId addSplineIk(Document& document, const EditContext& context, ObjectId top, ObjectId end);

/// Gives objects shapes to be grabbed by. Joints other than the hips and the root only turn.
void addControls(Document& document, const EditContext& context, std::span<const ObjectId> objects);

} // namespace inbetween
