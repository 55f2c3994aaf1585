#include "core/math/nearest.h"

#include <algorithm>

namespace inbetween {

double shareNearest(const Vec3d& from, const Vec3d& to, const Vec3d& point) {
    const double squared = (to - from).squaredNorm();
    return squared > 0 ? std::clamp((point - from).dot(to - from) / squared, 0.0, 1.0) : 0;
}

double distanceToSegment(const Vec3d& from, const Vec3d& to, const Vec3d& point) {
    return (from + (to - from) * shareNearest(from, to, point) - point).norm();
}

Vec3d nearestOnTriangle(const std::array<Vec3d, 3>& corners, const Vec3d& point) {
    const Vec3d normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
    Vec3d onEdge = corners[0];
    bool overFace = true;
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec3d& from = corners[side];
        const Vec3d& to = corners[(side + 1) % 3];
        if ((to - from).cross(point - from).dot(normal) <= 0) {
            overFace = false;
            const Vec3d own = from + (to - from) * shareNearest(from, to, point);
            onEdge = (own - point).squaredNorm() < (onEdge - point).squaredNorm() ? own : onEdge;
        }
    }
    return overFace ? Vec3d(point - normal * normal.dot(point - corners[0])) : onEdge;
}

} // namespace inbetween
