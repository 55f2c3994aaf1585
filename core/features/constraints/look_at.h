#pragma once

#include "core/features/framework/constraint.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"

namespace inbetween {

/// Turns an object about its pivot to face another's.
struct LookAt : Constraint {
    ObjectId target{};
    Forward forward = Forward::Z;
    Vec3 up = Vec3::UnitY();
    Vec3 turn = Vec3::Zero();

    Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const {
        requireTarget(context, target, translatable("Choose an object to look at."));
        const Vec3 way = context.query.pivotOf(target) - pivot;
        const Quat facing =
            lookRotation(way, up.normalized()) * toCameraAxes(forward) * fromEuler(turn, EulerOrder::XYZ);
        return way.isZero(1e-9F) ? world : turnedTo(world, facing, pivot);
    }

    static Schema describe() {
        return constraintSchema<LookAt>(
            "lookAt", "Look at",
            {property<&LookAt::target>("target", "Target", "The object to face"), forwardProperty<&LookAt::forward>(),
             property<&LookAt::up>("up", "Up", "The direction in the world that its top leans toward"),
             property<&LookAt::turn>("turn", "Offset", "A further turn about its own axes").in(Unit::Radians)});
    }
};

} // namespace inbetween
