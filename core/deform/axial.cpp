#include "core/deform/axial.h"

#include <algorithm>

namespace inbetween {

Vec3 bent(const Vec3& point, float length, float angle) {
    const float along = std::clamp(point.y(), 0.0F, length);
    const float turn = angle * along / length;
    // The chord of the arc, written so that it holds as the angle goes to zero.
    const float chord = std::abs(turn) < 1e-4F ? along : along * std::sin(turn / 2) / (turn / 2);
    const Vec3 onAxis = chord * Vec3(std::sin(turn / 2), std::cos(turn / 2), 0);
    return onAxis + Eigen::AngleAxisf(-turn, Vec3::UnitZ()) * Vec3(point.x(), point.y() - along, point.z());
}

Vec3 twisted(const Vec3& point, float length, float angle) {
    return Eigen::AngleAxisf(angle * std::clamp(point.y() / length, 0.0F, 1.0F), Vec3::UnitY()) * point;
}

Vec3 tapered(const Vec3& point, float length, float factor) {
    const float width = std::lerp(1.0F, factor, std::clamp(point.y() / length, 0.0F, 1.0F));
    return {width * point.x(), point.y(), width * point.z()};
}

// Each slice is lengthened by some factor and narrowed by its square root. The factors' mean is `stretch`.
Vec3 squashed(const Vec3& point, float length, float stretch, float bulge) {
    const float t = std::clamp(point.y() / length, 0.0F, 1.0F);
    const float swell = bulge * (stretch - 1) / (stretch + 1);
    const float factor = stretch * (1 + swell * (6 * t * (1 - t) - 1));
    const float reached = stretch * length * (t + swell * t * (t * (3 - 2 * t) - 1));
    return {point.x() / std::sqrt(factor), reached + factor * (point.y() - t * length), point.z() / std::sqrt(factor)};
}

} // namespace inbetween
