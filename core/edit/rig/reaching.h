#pragma once

#include "core/edit/rig/baking.h"
#include "core/edit/rig/character.h"

namespace inbetween {

/// Adds what brings a joint to a goal: the target of the IK that it ends, if that is on; or else the joints up to a
/// pinned one or a branch, by IK that is not kept. The hips and the root just move.
void addReach(WantedWorlds& wanted, const Document& document, Placer& placer, const Character& character,
              ObjectId joint, const Goal& goal);

/// Poses by taking a joint toward a place in the world, as far as it can go while pinned joints stay put.
void dragJoint(Document& document, const EditContext& context, ObjectId joint, const Vec3& place);

} // namespace inbetween
