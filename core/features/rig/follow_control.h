#pragma once

#include "core/features/framework/constraint.h"

namespace inbetween {

/// Puts a joint where its control is.
struct FollowControl : Constraint {
    ObjectId control{};
    Mat4 grip = Mat4::Identity(); ///< The joint's matrix in the control's space.
    Vec3 stretch = Vec3::Ones();  ///< Along the joint's own axes. The joints under it do not inherit it.
    Vec3 shear = Vec3::Zero();    ///< What a clip gave it by scaling a joint above it unevenly.

    // A joint of the spine also takes a share of what the chest's control does.
    ObjectId chest{};
    Vec3 spine = Vec3::UnitY(); ///< From the spine's start to the chest, in the space that the chest acts in.
    float along = 0;            ///< How far along that the joint is, from 0 to 1.

    Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const;
    bool isIdle(const FeatureContext& context) const { return enabled && context.query.exists(control); }
    static Schema describe();

private:
    Affine bentToChest(const Affine& world, SceneQuery& query) const;
};

} // namespace inbetween
