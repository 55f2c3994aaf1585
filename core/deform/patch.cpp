#include "core/deform/patch.h"

#include "core/base/parallel.h"

namespace inbetween {
namespace {

Vec4 cubicBernstein(float t) {
    const float s = 1 - t;
    return {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
}

Vec4 cubicSlopes(float t) {
    const float s = 1 - t;
    return 3 * Vec4(-s * s, s * s - 2 * s * t, 2 * s * t - t * t, t * t);
}

} // namespace

void deformByPatch(std::span<Vec3> points, const Affine& toFlat, const PatchPoints& patch) {
    const auto sum = [&](const Vec4& across, const Vec4& along) {
        Vec3 total = Vec3::Zero();
        for (int point = 0; point < 16; ++point) {
            total += across[point % 4] * along[point / 4] * patch[point];
        }
        return total;
    };
    parallelFor(points.size(), 1024, [&](std::size_t index) {
        const Vec3 flat = toFlat * points[index];
        const Vec2 inside = flat.head<2>().cwiseMax(0).cwiseMin(1);
        const Vec4 across = cubicBernstein(inside.x());
        const Vec4 along = cubicBernstein(inside.y());
        const Vec3 first = sum(cubicSlopes(inside.x()), along);
        const Vec3 second = sum(across, cubicSlopes(inside.y()));
        points[index] = sum(across, along) + (flat.x() - inside.x()) * first + (flat.y() - inside.y()) * second +
                        flat.z() * first.cross(second).normalized();
    });
}

} // namespace inbetween
