#include "core/rigging/joint_limit.h"

namespace inbetween {

float twistAbout(const Quat& turn, const Vec3& axis, float near) {
    return near + std::remainder(2 * std::atan2(turn.vec().dot(axis), turn.w()) - near, 2 * pi);
}

Quat JointLimit::operator()(const Quat& turn) const {
    if (kind == LimitKind::Free) {
        return turn;
    }
    const float twist = twistAbout(turn, axis, (low + high) / 2);
    Quat allowed = fromAxisAngle({axis, std::clamp(twist, std::min(low, high), std::max(low, high))});
    if (kind == LimitKind::Hinge) {
        return allowed;
    }
    const Vec3 swing = rotationVector(turn * fromAxisAngle({axis, -twist}));
    return fromRotationVector(swing.norm() > cone ? Vec3(cone * swing.normalized()) : swing) * allowed;
}

} // namespace inbetween
