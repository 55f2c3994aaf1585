#pragma once

#include "core/math/types.h"

#include <span>
#include <string>
#include <vector>

namespace inbetween {

/// A joint at rest. In a list of them the first is the root, and each is followed by all that lies under it.
struct RestJoint {
    std::string name;
    std::size_t parent; ///< The root is its own parent.
    Vec3 place;
};

/// Places in a list of joints.
using JointLine = std::vector<std::size_t>;

/// Sums over each joint and all that lies under it.
struct Branches {
    explicit Branches(std::span<const RestJoint> all);

    float boneTo(std::size_t joint) const { return (joints[joint].place - joints[joints[joint].parent].place).norm(); }
    bool isWithin(std::size_t joint, std::size_t top) const { return joint >= top && joint < top + counts[top]; }
    std::size_t commonAncestor(std::size_t one, std::size_t other) const;
    /// From a joint down its longest branch.
    JointLine lineFrom(std::size_t joint) const;
    /// From just under `top` down to `end`.
    JointLine lineUnder(std::size_t top, std::size_t end) const;

    std::span<const RestJoint> joints;
    std::vector<JointLine> children;
    std::vector<Vec3> middles;
    std::vector<std::size_t> counts;
    std::vector<float> reaches;
    Box box;
};

/// The plane that a skeleton which stands with Y up is mirrored in.
struct Symmetry {
    Vec3 left = Vec3::UnitX();
    Vec3 centre = Vec3::Zero(); ///< On the plane.
    float size = 0;
    JointLine opposites{}; ///< Each joint's mirror partner, or itself.

    Vec3 forward() const { return left.cross(Vec3::UnitY()); }
    Affine reflection() const;
};

/// Its `left` may point right: a shape alone does not tell front from back.
Symmetry symmetryOf(const Branches& tree);

/// The level direction of unit length, snapped to a world axis that is within 0.03 radians.
Vec3 levelDirection(const Vec3& way);

} // namespace inbetween
