#pragma once

#include "core/rigging/joint_limit.h"

#include <optional>
#include <span>
#include <vector>

namespace inbetween {

/// One joint of a chain, measured in the turned axes of the one before. The first is measured in the world.
struct Link {
    Vec3 offset = Vec3::Zero();
    Quat base = Quat::Identity(); ///< Its axes at rest.
    Quat turn = Quat::Identity(); ///< From rest.
    JointLimit limit{};
    float stiffness = 0; ///< At 1, solvers leave it as it is.
};

/// A link in the world.
struct Placing {
    Vec3 place = Vec3::Zero();
    Quat rotation = Quat::Identity();

    Placing next(const Link& link) const { return {place + rotation * link.offset, rotation * link.base * link.turn}; }
};

/// Where the last link of a chain is to be.
struct Goal {
    Vec3 place;
    std::optional<Quat> rotation{};
};

std::vector<Placing> placingsOf(std::span<const Link> chain);
Placing endOf(std::span<const Link> chain);
float lengthOf(std::span<const Link> chain);

/// Gives a link a rotation in the world, as nearly as its limit allows. `before` is the link before it.
void orientLink(Link& link, const Placing& before, const Quat& rotation);

/// Turns each link in turn by the least that points it at the next of some places, as nearly as its limit allows.
void aimLinks(std::span<Link> chain, std::span<const Vec3> places);

/// The least turn from one direction to another that a link with this rotation can make.
Quat swingOf(const Link& link, const Quat& rotation, const Vec3& from, const Vec3& to);

} // namespace inbetween
