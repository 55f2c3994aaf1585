#include "core/evaluate/picking.h"

#include "core/geometry/bvh.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// Liang and Barsky's clipping (1984), done before the divide so that ends behind the eye need no care.
bool crossesRectangle(const Vec4& from, const Vec4& to, const Eigen::AlignedBox2f& rectangle) {
    const auto margins = [&](const Vec4& point) -> Vec4 {
        Vec4 inside;
        inside << point.head<2>() - rectangle.min() * point.w(), rectangle.max() * point.w() - point.head<2>();
        return inside;
    };
    const Vec4 a = margins(from);
    const Vec4 b = margins(to);
    float enter = 0;
    float leave = 1;
    for (int side = 0; side < 4; ++side) {
        if (a[side] < 0 && b[side] < 0) {
            return false;
        }
        if (a[side] < 0) {
            enter = std::max(enter, a[side] / (a[side] - b[side]));
        } else if (b[side] < 0) {
            leave = std::min(leave, a[side] / (a[side] - b[side]));
        }
    }
    return enter <= leave;
}

} // namespace

std::optional<SurfacePick> pickSurface(const Frame& frame, const Ray& ray,
                                       const std::function<bool(const PlacedObject&)>& accepts) {
    std::optional<SurfacePick> nearest;
    for (const PlacedObject& object : frame.objects) {
        if (!object.mesh || !accepts(object)) {
            continue;
        }
        const Affine toLocal = safeInverse(object.world);
        const Vec3 origin = toLocal * ray.origin;
        const Vec3 direction = toLocal.linear() * ray.direction;
        if (!entryInto(object.bounds, origin, direction)) {
            continue;
        }
        const std::optional<RayHit> hit = bvhOf(*object.mesh)->cast(origin, direction);
        if (hit && (!nearest || hit->along < nearest->distance)) {
            nearest = {object.id, hit->along};
        }
    }
    return nearest;
}

bool showsWithin(const PlacedObject& object, const Mat4& viewProjection, const Eigen::AlignedBox2f& rectangle) {
    const Mesh& mesh = *object.mesh;
    const Mat4 toClip = viewProjection * object.world.matrix();
    std::vector<Vec4> projected;
    projected.reserve(mesh.points.size());
    for (const Vec3& point : mesh.points) {
        const Vec4& clip = projected.emplace_back(toClip * point.homogeneous());
        if (crossesRectangle(clip, clip, rectangle)) {
            return true;
        }
    }
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        std::uint32_t previous = mesh.pointsOf(face).back();
        for (const std::uint32_t point : mesh.pointsOf(face)) {
            if (crossesRectangle(projected[previous], projected[point], rectangle)) {
                return true;
            }
            previous = point;
        }
    }
    return false;
}

} // namespace inbetween
