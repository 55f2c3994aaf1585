#include "core/features/rig/follow_control.h"

#include "core/document/transform.h"
#include "core/math/affine.h"

namespace inbetween {

Affine FollowControl::constrain(const Affine&, const Vec3&, const FeatureContext& context) const {
    requireTarget(context, control, translatable("Choose a control."));
    Affine world = productOf(context.query.worldOf(control), Affine(grip));
    world.linear() = world.linear() * stretch.asDiagonal();
    if (!shear.isZero(0)) {
        world.linear() = world.linear() * shearMatrix(shear);
    }
    return chest && context.query.exists(chest) ? bentToChest(world, context.query) : world;
}

// The spine is displaced along a Hermite curve. It leaves the hips as FK has it, and arrives with the chest's own shift
// and direction.
Affine FollowControl::bentToChest(const Affine& world, SceneQuery& query) const {
    const Transform& own = *query.find<Transform>(chest);
    const Quat turn = own.rotation();
    if ((own.position.isZero(0) && turn.vec().isZero(0)) || spine.isZero(1e-9F)) {
        return world;
    }
    const Vec3 lean = turn * spine - spine;
    const float t = along;
    const Vec3 shift = t * t * ((3 - 2 * t) * own.position + (t - 1) * lean);
    // A bone lies between two joints, so it takes the direction a little further on.
    const float u = std::lerp(t, 1.0F, 0.25F);
    const Vec3 direction = spine + u * (6 * (1 - u) * own.position + (3 * u - 2) * lean);
    const Quat swing = direction.isZero(1e-9F) ? Quat::Identity() : turnBetween(spine, direction);
    const Quat bend = swing * fromAxisAngle({spine, u * twistAbout(turn, spine.normalized())});
    const Affine space = query.parentSpaceOf(chest);
    const Quat axes = decompose(space).rotation;
    Affine bent = world;
    bent.linear() = (axes * bend * axes.conjugate()) * world.linear();
    bent.translation() += space.linear() * shift;
    return bent;
}

Schema FollowControl::describe() {
    using F = FollowControl;
    return constraintSchema<F>(
        "followControl", "Follow control",
        {property<&F::control>("control", "Control", "What poses it, in place of its own transform"),
         property<&F::stretch>("stretch", "Stretch", "Its scale, which the joints under it do not inherit"),
         property<&F::shear>("shear", "Shear", "How far X slides by Y, X by Z, and Y by Z"),
         property<&F::grip>("grip", "Grip", "Its place as the control sees it").unlisted(),
         property<&F::chest>("chest", "Chest", "The control that bends the spine by its position").unlisted(),
         property<&F::spine>("spine", "Spine", "From the spine's start to the chest").unlisted().unkeyed(),
         property<&F::along>("along", "Along", "How far up the spine it is").between(0, 1).unlisted().unkeyed()});
}

} // namespace inbetween
