#pragma once

#include "core/features/framework/constraint.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"

namespace inbetween {

/// Turns an object about its pivot as another is turned in the world.
struct CopyRotation : Constraint {
    ObjectId target{};
    Vec3 turn = Vec3::Zero();

    Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const {
        requireTarget(context, target, translatable("Choose an object to copy."));
        return turnedTo(world, decompose(context.query.worldOf(target)).rotation * fromEuler(turn, EulerOrder::XYZ),
                        pivot);
    }

    static Schema describe() {
        using C = CopyRotation;
        return constraintSchema<C>(
            "copyRotation", "Copy rotation",
            {property<&C::target>("target", "Target", "The object to turn with"),
             property<&C::turn>("turn", "Offset", "A further turn about its own axes").in(Unit::Radians)});
    }
};

} // namespace inbetween
