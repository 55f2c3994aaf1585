#pragma once

#include "core/math/types.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace inbetween {

/// A joint at rest. In a list of them the first is the root, and parents come before their children.
struct RestJoint {
    std::string name;
    std::size_t parent; ///< The root is its own parent.
    Vec3 place;
};

/// An arm or a leg, as places in a list of joints.
struct Limb {
    std::vector<std::size_t> joints; ///< From where it leaves the spine to its furthest tip.
    std::size_t first;               ///< The index in `joints` at which its two long bones start.
    bool isLeg;
    bool isLeft;

    std::size_t top() const { return joints[first]; }
    std::size_t middle() const { return joints[first + 1]; }
    std::size_t end() const { return joints[first + 2]; }
    std::optional<std::size_t> toe() const {
        return first + 3 < joints.size() ? std::optional(joints[first + 3]) : std::nullopt;
    }
};

/// What a skeleton's shape says about it, whatever its joints are called. It stands upright, with Y up.
struct Anatomy {
    explicit Anatomy(std::span<const RestJoint> joints);

    Vec3 left = Vec3::UnitX();
    Vec3 centre = Vec3::Zero(); ///< On the plane of symmetry.
    float size = 0;
    std::vector<std::size_t> opposites; ///< Each joint's mirror partner, or itself.
    std::vector<Limb> limbs;            ///< Legs first, the hind ones before the fore.
    std::size_t hips = 0;
    std::vector<std::size_t> spine; ///< After the hips, up to where the arms or forelegs leave it.
    std::vector<std::size_t> neck;  ///< From there to the tip of the head.

    Vec3 forward() const { return left.cross(Vec3::UnitY()); }
    Affine reflection() const;
};

/// For each joint of one skeleton, the joint of another that plays its part, if any does.
using JointMatch = std::vector<std::optional<std::size_t>>;
JointMatch matchJoints(std::span<const RestJoint> joints, std::span<const RestJoint> source);

} // namespace inbetween
