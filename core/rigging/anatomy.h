#pragma once

#include "core/rigging/roles.h"
#include "core/rigging/skeleton_shape.h"

#include <optional>

namespace inbetween {

/// An arm or a leg, as places in a list of joints. Other joints may lie between these.
struct Limb {
    std::size_t top;
    std::size_t middle;
    std::size_t end;
    std::optional<std::size_t> toe;
    bool isLeg; ///< It stands on the ground, as a foreleg does too.
};

/// What its joints' roles and its shape say about a skeleton. It stands upright, with Y up.
struct Anatomy : Symmetry {
    /// There is a role for each joint. Of two joints with the same role, the first keeps it.
    Anatomy(std::span<const RestJoint> joints, std::vector<Role> given);

    std::optional<std::size_t> find(const Role& role) const;
    /// The joints of a spine, a neck, a tail, an ear or a finger, from its start.
    JointLine line(BodyPart part, BodySide side = BodySide::Centre) const;

    std::vector<Role> roles;
    std::vector<Limb> limbs; ///< Those that have the roles of legs come first, and the left before the right.
    std::size_t hips = 0;
};

/// For each joint of one skeleton, the joint of another that plays its part, if any does.
using JointMatch = std::vector<std::optional<std::size_t>>;
JointMatch matchRoles(const Anatomy& own, const Anatomy& source);

} // namespace inbetween
