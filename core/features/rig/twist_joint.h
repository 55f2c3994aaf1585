#pragma once

#include "core/features/framework/constraint.h"
#include "core/features/scene/slider.h"
#include "core/math/affine.h"

namespace inbetween {

/// Turns a joint that lies along a bone by a share of the twist at one of that bone's ends, so that the skin winds
/// evenly and does not pinch there.
struct TwistJoint : Constraint {
    ObjectId bone{};
    ObjectId source{}; ///< The joint at its far end, or the one that it hangs from.
    float share = 0.5F;
    Vec3 axis = Vec3::UnitY();       ///< Along the bone, in its own axes.
    Quat neutral = Quat::Identity(); ///< The source's axes in the bone's, in a pose that has no twist.
    ObjectId dial{};                 ///< Its slider, if it has one, multiplies the share.

    Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const {
        SceneQuery& query = context.query;
        requireTarget(context, bone, translatable("Choose the bone that it lies along."));
        requireTarget(context, source, translatable("Choose the joint whose twist it spreads."));
        const Slider* slider = query.exists(dial) ? query.find<Slider>(dial) : nullptr;
        const float amount = share * (slider ? slider->value : 1);
        if (amount == 0 || axis.isZero(1e-9F)) {
            return world;
        }
        const Quat own = decompose(query.worldOf(bone)).rotation;
        const Quat turn =
            own.conjugate() * decompose(query.worldOf(source)).rotation * neutral.normalized().conjugate();
        const Mat3 twist = fromAxisAngle({own * axis, amount * twistAbout(turn, axis.normalized())}).toRotationMatrix();
        Affine turned = world;
        turned.linear() = twist * world.linear();
        turned.translation() = pivot + twist * (world.translation() - pivot);
        return turned;
    }

    bool isIdle(const FeatureContext&) const { return enabled; }

    static Schema describe() {
        using T = TwistJoint;
        return constraintSchema<T>(
            "twistJoint", "Twist joint",
            {property<&T::share>("share", "Share", "How much of the twist it takes").between(-1, 1),
             property<&T::bone>("bone", "Bone", "The joint whose bone it lies along").naming({ObjectKind::Joint}),
             property<&T::source>("source", "Source", "The joint whose twist it spreads").naming({ObjectKind::Joint}),
             property<&T::axis>("axis", "Axis", "Along the bone").unlisted().unkeyed(),
             property<&T::neutral>("neutral", "Neutral", "The source's axes with no twist").unlisted().unkeyed(),
             property<&T::dial>("dial", "Dial", "The object whose slider turns it up and down").unlisted()});
    }
};

} // namespace inbetween
