#pragma once

#include <Eigen/Geometry>

#include <algorithm>
#include <numbers>

namespace inbetween {

using Vec2 = Eigen::Vector2f;
using Vec3 = Eigen::Vector3f;
using Vec4 = Eigen::Vector4f;
using Vec3d = Eigen::Vector3d;
using Mat3 = Eigen::Matrix3f;
using Mat4 = Eigen::Matrix4f;
using Quat = Eigen::Quaternionf;
using Affine = Eigen::Affine3f;
using Box = Eigen::AlignedBox3f;

constexpr float pi = std::numbers::pi_v<float>;

constexpr float radians(float degrees) {
    return degrees * (pi / 180);
}

constexpr float degrees(float radians) {
    return radians * (180 / pi);
}

/// Falls smoothly from 1 at zero to 0 at one, and is level beyond both.
constexpr float fadeOut(float share) {
    const float t = std::clamp(share, 0.0F, 1.0F);
    return 1 - t * t * (3 - 2 * t);
}

struct Ray {
    Vec3 origin;
    Vec3 direction; ///< Of unit length.

    Vec3 at(float distance) const { return origin + distance * direction; }
};

} // namespace inbetween
