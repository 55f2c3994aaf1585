#pragma once

#include "core/features/framework/constraint.h"

namespace inbetween {

/// Hands an object from one holder to the next at the keys of `holder`. It takes on only the motion that each holder
/// makes while it holds, so it cannot jump, however the keys or the holders' animation are changed later.
struct Parent : Constraint {
    ObjectList holders{};
    int holder = 0; ///< Counts `holders` from one. With zero, the object moves as it would without this feature.

    Affine carry(const Affine& space, const FeatureContext& context) const;
    static Schema describe();
};

} // namespace inbetween
