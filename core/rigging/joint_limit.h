#pragma once

#include "core/math/rotation.h"

namespace inbetween {

enum class LimitKind : std::uint8_t { Free, Hinge, Ball };

/// How far a joint may turn from rest, in its own axes.
struct JointLimit {
    LimitKind kind = LimitKind::Free;
    Vec3 axis = Vec3::UnitX(); ///< Of unit length: a hinge's pin, or the middle of a ball's cone.
    float low = -pi;           ///< With `high`, bounds the turn about the axis.
    float high = pi;
    float cone = pi; ///< How far a ball's axis may lean.

    /// The nearest turn that is allowed.
    Quat operator()(const Quat& turn) const;
};

/// How far a rotation turns about an axis of unit length, apart from its swing; within half a turn of `near`.
float twistAbout(const Quat& turn, const Vec3& axis, float near = 0);

} // namespace inbetween
