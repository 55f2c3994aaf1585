#pragma once

#include "core/math/types.h"

#include <array>

namespace inbetween {

/// The order in which turns about the fixed axes are applied: XYZ turns about X first, so its matrix is Rz Ry Rx.
enum class EulerOrder : std::uint8_t { XYZ, XZY, YXZ, YZX, ZXY, ZYX };

/// The first, middle and last axis of an order.
std::array<int, 3> axesOf(EulerOrder order);

/// Angles are in radians, and stored by axis whatever the order.
Quat fromEuler(const Vec3& angles, EulerOrder order);

/// Of all the angles that give `rotation`, those nearest to `near`. In gimbal lock the first axis keeps its angle.
Vec3 toEuler(const Quat& rotation, EulerOrder order, const Vec3& near = Vec3::Zero());

struct AxisAngle {
    Vec3 axis = Vec3::UnitY(); ///< Of any length; zero means no turn.
    float angle = 0;
};

Quat fromAxisAngle(const AxisAngle& turn);

/// Of all the forms that give `rotation`, the one nearest to `near`.
AxisAngle toAxisAngle(const Quat& rotation, const AxisAngle& near = {});

/// `rotation` or its negative, which is the same rotation: whichever is nearer to `reference`.
Quat alignedWith(const Quat& rotation, const Quat& reference);

/// The rotation that four numbers in x, y, z, w order stand for. Zeros stand for none.
Quat unitQuat(const Vec4& xyzw);

/// Turns the short way round at constant speed. `t` may lie outside 0 to 1.
Quat slerp(const Quat& from, const Quat& to, float t);

/// The axis times the angle, the short way round, and its inverse.
Vec3 rotationVector(const Quat& rotation);
Quat fromRotationVector(const Vec3& turn);

/// Shoemake's spherical quadrangle: a smooth turn from `from` to `to`. The speeds at the two ends are rotation
/// vectors per unit of `t`, each in the turned object's own axes.
Quat squad(const Quat& from, const Vec3& fromSpeed, const Quat& to, const Vec3& toSpeed, float t);

/// The least turn from one direction to another.
Quat turnBetween(const Vec3& from, const Vec3& to);

/// The rotation that points -Z along `forward` with +Y as near to `up` as it can be, as for a camera.
Quat lookRotation(const Vec3& forward, const Vec3& up = Vec3::UnitY());

} // namespace inbetween
