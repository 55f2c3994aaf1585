#pragma once

#include "core/rigging/roles.h"
#include "core/rigging/skeleton_shape.h"

namespace inbetween {

/// One for each joint of a skeleton that stands with Y up. Names are believed where they make a pair of limbs, and the
/// shape gives the rest. One that has no pair of limbs gets no roles.
std::vector<Role> guessRoles(std::span<const RestJoint> joints);

/// Whether a limb that reaches down to this height stands on the ground.
bool reachesGround(const Branches& tree, float height);

/// Whether one pair of limbs starts above another, and so is arms however low it ends.
bool isUpright(const Branches& tree, const Vec3& hips, const Vec3& shoulders);

} // namespace inbetween
