#pragma once

#include "core/features/framework/building.h"
#include "core/features/framework/constraint.h"
#include "core/features/scene/camera.h"
#include "core/math/affine.h"

namespace inbetween {

/// A rectangle that fills a camera's view.
struct Card {
    static constexpr Presentation presentation{.icon = "picture"};

    ObjectId camera{};
    float distance = 20;

    Built build(const BuildContext& context) const {
        requireTarget(context, camera, translatable("Choose a camera."));
        const auto* lens = context.query.find<Camera>(camera);
        const Affine world = context.query.worldOf(camera);
        const Affine placing = safeInverse(context.query.parentSpaceOf(context.object)) *
                               Eigen::Translation3f(world.translation()) *
                               lookRotation(-world.linear().col(2), world.linear().col(1));
        const float half = (lens ? *lens : Camera()).halfHeightAt(distance);
        Assembly made;
        for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
            made.addPoint(placing * Vec3(corner.x() * half * context.query.aspect(), corner.y() * half, -distance));
        }
        made.addFace({0, 1, 2, 3}, {{0, 1}, {1, 1}, {1, 0}, {0, 0}});
        return {made.take(0)};
    }

    Handles handles(const FeatureContext& context) const {
        requireTarget(context, camera, translatable("Choose a camera."));
        const Affine eye = safeInverse(context.query.parentSpaceOf(context.object)) * context.query.worldOf(camera);
        Handles handles;
        addRuler(handles, "distance", {eye.translation(), -eye.linear().col(2).normalized()}, distance);
        return handles;
    }

    static Schema describe() {
        return schema<Card>(
            "card", "Picture card",
            {property<&Card::camera>("camera", "Camera", "Whose view it fills").naming({ObjectKind::Camera}),
             sizeProperty<&Card::distance>("distance", "Distance", "What is nearer shows in front of it")});
    }
};

} // namespace inbetween
