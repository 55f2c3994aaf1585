#include "core/tracking/vanishing_points.h"

#include "core/base/error.h"

namespace inbetween {
namespace {

/// Homogeneous, and of unit length.
Vec3 vanishingPointOf(const ParallelLines& ends) {
    const auto lineThrough = [](const Vec2& from, const Vec2& to) {
        return Vec3(from.homogeneous().cross(to.homogeneous())).normalized();
    };
    const Vec3 point = lineThrough(ends[0], ends[1]).cross(lineThrough(ends[2], ends[3]));
    return point.norm() > 1e-4F ? point.normalized() : throw Error("Lay each pair of lines along two different edges.");
}

} // namespace

MatchedView viewFromLines(const ParallelLines& across, const ParallelLines& other, bool isUpright, float assumed,
                          bool isKnown) {
    constexpr float furthest = 25; // In picture heights. A pixel's slip moves a point beyond this by too much.
    const Vec3 one = vanishingPointOf(across);
    const Vec3 two = vanishingPointOf(other);
    const bool converge = !isKnown && std::min(std::abs(one.z()), std::abs(two.z())) > 1 / furthest;
    // The directions (x, y, -f) to the two points are at right angles.
    const float squared = converge ? -one.hnormalized().dot(two.hnormalized()) : assumed * assumed;
    const float focal = std::sqrt(std::max(squared, 0.0F));
    Vec3 x = Vec3(one.x(), one.y(), -focal * one.z()).normalized();
    Vec3 second = Vec3(two.x(), two.y(), -focal * two.z()).normalized();
    if (focal < 0.15F || std::abs(x.dot(second)) > 0.3F) {
        throw Error("No camera sees edges at right angles like that.");
    }
    // The direction that converges more is the better known.
    std::abs(one.z()) < std::abs(two.z()) ? x = (x - second * second.dot(x)).normalized()
                                          : second = (second - x * x.dot(second)).normalized();
    Vec3 up = isUpright ? second : Vec3(x.cross(second));
    up *= std::copysign(1.0F, up.y() + 0.2F * up.z());
    x *= std::copysign(1.0F, x.x());
    Mat3 toCamera;
    toCamera << x, up, x.cross(up);
    return {Quat(toCamera.transpose()), focal, converge};
}

} // namespace inbetween
