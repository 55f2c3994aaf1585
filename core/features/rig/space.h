#pragma once

#include "core/base/error.h"
#include "core/features/framework/constraint.h"
#include "core/math/affine.h"

namespace inbetween {

/// Chooses what a control goes along with. In every space, channels of zero put it where it is in the rest pose, so its
/// keys mean the same whatever came before them.
struct Space : Constraint {
    static constexpr int ofParent = 0;
    static constexpr int ofWorld = 1;
    static constexpr int firstTarget = 2;

    int space = ofParent;
    ObjectList targets{};
    Buffer<Affine> grips{}; ///< Its space at rest, as the world sees it and then as each target does.
    bool turnsOnly = false; ///< Its place stays with its parent, as a head's does.

    /// For a space other than the parent's. Null for the world.
    ObjectId followed() const {
        return std::cmp_less(space - firstTarget, targets.size()) && space >= firstTarget ? targets[space - firstTarget]
                                                                                          : ObjectId();
    }

    Affine carry(const Affine& own, const FeatureContext& context) const {
        if (space == ofParent) {
            return own;
        }
        if (std::cmp_greater(space, grips.size()) || (space != ofWorld && !context.query.exists(followed()))) {
            throw Error("The object that it follows has been deleted.");
        }
        const Affine& grip = grips[space - 1];
        const Affine carried = space == ofWorld ? grip : productOf(context.query.worldOf(followed()), grip);
        return turnsOnly ? turnedTo(own, decompose(carried).rotation, own.translation()) : carried;
    }

    static Schema describe() {
        return constraintSchema<Space>(
            "space", "Space",
            {property<&Space::space>("space", "Follows", "What it goes along with, from this frame on")
                 .editedBy("space")
                 .atLeast(0)
                 .inSteps()
                 .inPose(),
             property<&Space::targets>("targets", "Targets", "The objects that it ever follows").unlisted(),
             property<&Space::grips>("grips", "Grips", "Its place at rest, as each of them sees it").unlisted(),
             property<&Space::turnsOnly>("turnsOnly", "Turns only", "Whether its place stays with its parent")
                 .unkeyed()
                 .unlisted()});
    }
};

} // namespace inbetween
