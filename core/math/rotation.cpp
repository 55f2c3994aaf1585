#include "core/math/rotation.h"

namespace inbetween {
namespace {

double nearestTurn(double angle, double near) {
    constexpr double turn = 2 * std::numbers::pi;
    return angle + turn * std::round((near - angle) / turn);
}

/// Follows the arc that the signs choose, even the long one: squad would jump if its inner arcs changed sides.
Quat slerpAsSigned(const Quat& from, const Quat& to, float t) {
    const Vec4& a = from.coeffs();
    const Vec4& b = to.coeffs();
    // Unlike the arc cosine of a dot product, this keeps its precision for small angles.
    const float angle = 2 * std::atan2((a - b).norm(), (a + b).norm());
    const bool tiny = angle < 1e-4F;
    const float fromWeight = tiny ? 1 - t : std::sin((1 - t) * angle);
    const float toWeight = tiny ? t : std::sin(t * angle);
    return unitQuat(fromWeight * a + toWeight * b);
}

} // namespace

std::array<int, 3> axesOf(EulerOrder order) {
    static constexpr std::array<std::array<int, 3>, 6> axes{
        {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};
    return axes[static_cast<std::size_t>(order)];
}

Quat fromEuler(const Vec3& angles, EulerOrder order) {
    Quat rotation = Quat::Identity();
    for (const int axis : axesOf(order)) {
        if (angles[axis] != 0) {
            rotation = Quat(Eigen::AngleAxisf(angles[axis], Vec3::Unit(axis))) * rotation;
        }
    }
    return rotation;
}

// The half-angle method of Bernardes and Viollet (2022), which needs no matrix and is accurate up to the poles.
Vec3 toEuler(const Quat& rotation, EulerOrder order, const Vec3& near) {
    constexpr double halfTurn = std::numbers::pi;
    const auto [i, j, k] = axesOf(order);
    const double parity = (j - i + 3) % 3 == 1 ? 1 : -1;
    const Eigen::Vector4d q = rotation.coeffs().cast<double>().normalized();
    const Eigen::Vector2d sum(q.w() - q[j], q[i] + parity * q[k]);
    const Eigen::Vector2d difference(q.w() + q[j], parity * q[k] - q[i]);
    const double middle = 2 * std::atan2(difference.norm(), sum.norm()) - halfTurn / 2;
    double halfSum = std::atan2(sum.y(), sum.x());
    double halfDifference = std::atan2(difference.y(), difference.x());
    constexpr double locked = 1e-6;
    if (sum.norm() < locked) {
        halfSum = near[i] + halfDifference;
    } else if (difference.norm() < locked) {
        halfDifference = halfSum - near[i];
    }
    const auto nearest = [&, i = i, j = j, k = k](double first, double second, double last) {
        Vec3 angles;
        angles[i] = static_cast<float>(nearestTurn(first, near[i]));
        angles[j] = static_cast<float>(nearestTurn(second, near[j]));
        angles[k] = static_cast<float>(nearestTurn(last, near[k]));
        return angles;
    };
    const double first = halfSum - halfDifference;
    const double last = parity * (halfSum + halfDifference);
    const Vec3 direct = nearest(first, middle, last);
    const Vec3 flipped = nearest(first + halfTurn, halfTurn - middle, last + halfTurn);
    return (flipped - near).lpNorm<1>() < (direct - near).lpNorm<1>() - 1e-5F ? flipped : direct;
}

Quat fromAxisAngle(const AxisAngle& turn) {
    return fromRotationVector(turn.axis.normalized() * turn.angle);
}

AxisAngle toAxisAngle(const Quat& rotation, const AxisAngle& near) {
    const Vec3 turn = rotationVector(rotation);
    const float angle = turn.norm();
    if (angle < 1e-6F) {
        return {near.axis, static_cast<float>(nearestTurn(0, near.angle))};
    }
    const float side = turn.dot(near.axis) < 0 ? -1 : 1;
    return {side * turn / angle, static_cast<float>(nearestTurn(side * angle, near.angle))};
}

Quat alignedWith(const Quat& rotation, const Quat& reference) {
    return rotation.dot(reference) < 0 ? Quat(Vec4(-rotation.coeffs())) : rotation;
}

Quat unitQuat(const Vec4& xyzw) {
    const float length = xyzw.norm();
    return length > 1e-12F ? Quat(Vec4(xyzw / length)) : Quat::Identity();
}

Quat slerp(const Quat& from, const Quat& to, float t) {
    return slerpAsSigned(from, alignedWith(to, from), t);
}

Vec3 rotationVector(const Quat& rotation) {
    const Quat shortWay = alignedWith(rotation, Quat::Identity());
    const float sine = shortWay.vec().norm();
    return shortWay.vec() * (sine > 1e-12F ? 2 * std::atan2(sine, shortWay.w()) / sine : 2);
}

Quat fromRotationVector(const Vec3& turn) {
    const float angle = turn.norm();
    return angle > 1e-12F ? Quat(Eigen::AngleAxisf(angle, turn / angle)) : Quat::Identity();
}

// With chord c = log(from⁻¹ to), the curve leaves at c + 2 log(from⁻¹ a) and arrives at c - 2 log(to⁻¹ b), which
// gives the inner corners a and b from the two speeds.
Quat squad(const Quat& from, const Vec3& fromSpeed, const Quat& to, const Vec3& toSpeed, float t) {
    const Quat end = alignedWith(to, from);
    const Vec3 chord = rotationVector(from.conjugate() * end);
    const Quat a = from * fromRotationVector((fromSpeed - chord) / 2);
    const Quat b = end * fromRotationVector((chord - toSpeed) / 2);
    return slerpAsSigned(slerpAsSigned(from, end, t), slerpAsSigned(a, b, t), 2 * t * (1 - t));
}

Quat turnBetween(const Vec3& from, const Vec3& to) {
    const Vec3 axis = from.cross(to);
    const bool opposite = from.dot(to) < 0 && axis.norm() < 1e-6F * from.norm() * to.norm();
    return fromAxisAngle({opposite ? from.unitOrthogonal() : axis, std::atan2(axis.norm(), from.dot(to))});
}

Quat lookRotation(const Vec3& forward, const Vec3& up) {
    Mat3 axes;
    axes.col(2) = forward.squaredNorm() > 0 ? Vec3(-forward.normalized()) : Vec3::UnitZ(); // As for a flattened camera.
    const Vec3 right = up.cross(axes.col(2));
    axes.col(0) = right.norm() > 1e-6F ? right.normalized() : axes.col(2).unitOrthogonal();
    axes.col(1) = axes.col(2).cross(axes.col(0));
    return Quat(axes).normalized();
}

} // namespace inbetween
