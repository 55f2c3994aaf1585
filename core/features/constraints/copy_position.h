#pragma once

#include "core/features/framework/constraint.h"

namespace inbetween {

/// Puts an object's pivot on another's.
struct CopyPosition : Constraint {
    ObjectId target{};
    Vec3 offset = Vec3::Zero();
    Vec3 axes = Vec3::Ones();

    Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const {
        requireTarget(context, target, translatable("Choose an object to copy."));
        return Eigen::Translation3f((context.query.pivotOf(target) + offset - pivot).cwiseProduct(axes)) * world;
    }

    static Schema describe() {
        using C = CopyPosition;
        return constraintSchema<C>(
            "copyPosition", "Copy position",
            {property<&C::target>("target", "Target", "The object to go with"),
             property<&C::offset>("offset", "Offset", "From the target, in the world").in(Unit::Metres),
             property<&C::axes>("axes", "Axes", "How much is copied along each axis of the world").between(0, 1)});
    }
};

} // namespace inbetween
