#pragma once

#include "core/document/settings.h"
#include "core/rigging/joint_limit.h"

namespace inbetween {

struct Joint {
    Mat4 rest = Mat4::Identity(); ///< What stands in for its transform in the rest pose.
    LimitKind limitKind = LimitKind::Free;
    Vec3 axis = Vec3::UnitX();
    float low = radians(-90);
    float high = radians(90);
    float cone = radians(45);
    float stiffness = 0;
    bool pinned = false;
    ObjectId opposite{};

    bool isLimited() const { return limitKind != LimitKind::Free; }
    bool isBall() const { return limitKind == LimitKind::Ball; }
    JointLimit limit() const {
        return {limitKind, axis.isZero(1e-6F) ? Vec3::UnitX() : axis.normalized(), low, high, cone};
    }

    /// The nearest rotation of its transform that its limit allows.
    Quat allowed(const Quat& rotation) const;
    static Schema describe();
};

} // namespace inbetween
