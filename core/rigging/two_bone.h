#pragma once

#include "core/rigging/chain.h"

namespace inbetween {

// For a chain of three links: a limb's top, its middle and its end.

struct LimbOptions {
    std::optional<Vec3> pole{}; ///< The middle joint points toward it. With none, it points as it did.
    Vec3 hinge = Vec3::UnitX(); ///< What a straight limb bends about, in the top link's axes.
    float softness = 0;         ///< The share of the full reach over which straightening slows down.
    bool stretches = false;
};

/// By the law of cosines. Limits are then applied, to the middle joint first.
void solveTwoBone(std::span<Link> limb, const Goal& goal, const LimbOptions& options);

struct LimbMatch {
    Vec3 goal;
    float softness; ///< Less than was asked for only if no goal near the limb gives its pose with that much.
};

/// A goal with which the limb stays as it is. Under soft reach it lies beyond the limb's end.
LimbMatch matchOf(std::span<const Link> limb, float softness, bool stretches);

/// A pole with which the limb stays as it is.
Vec3 poleOf(std::span<const Link> limb, const Vec3& hinge);

/// The hinge for a limb as it is bent; or, if it is nearly straight, the one that sends its middle toward `front`.
Vec3 hingeOf(std::span<const Link> limb, const Vec3& front);

} // namespace inbetween
