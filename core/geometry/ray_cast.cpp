#include "core/geometry/ray_cast.h"

#include <limits>

namespace inbetween {

bool meetsBox(const Vec3& origin, const Vec3& direction, const Box& box) {
    float enter = 0;
    float leave = std::numeric_limits<float>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        const float a = (box.min()[axis] - origin[axis]) / direction[axis];
        const float b = (box.max()[axis] - origin[axis]) / direction[axis];
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    return !box.isEmpty() && enter <= leave * 1.0001F;
}

// Möller and Trumbore (1997), with a little slack so that a ray along an edge meets one of its triangles.
std::optional<float> nearestHit(const Mesh& mesh, const Vec3& origin, const Vec3& direction) {
    constexpr float slack = 1e-5F;
    std::optional<float> nearest;
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3& corner = mesh.pointAt(triangle.corners[0]);
        const Vec3 first = mesh.pointAt(triangle.corners[1]) - corner;
        const Vec3 second = mesh.pointAt(triangle.corners[2]) - corner;
        const Vec3 p = direction.cross(second);
        const Vec3 q = (origin - corner).cross(first);
        const float determinant = first.dot(p);
        const float u = (origin - corner).dot(p) / determinant;
        const float v = direction.dot(q) / determinant;
        const float along = second.dot(q) / determinant;
        if (u >= -slack && v >= -slack && u + v <= 1 + slack && along > 0 && (!nearest || along < *nearest)) {
            nearest = along;
        }
    }
    return nearest;
}

} // namespace inbetween
