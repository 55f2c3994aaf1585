#include "core/evaluate/queries/picking.h"

#include "core/geometry/bvh.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// How far a point in clip space lies inside each side of a rectangle.
Vec4 marginsOf(const Vec4& point, const Eigen::AlignedBox2f& rectangle) {
    Vec4 inside;
    inside << point.head<2>() - rectangle.min() * point.w(), rectangle.max() * point.w() - point.head<2>();
    return inside;
}

/// Liang and Barsky's clipping (1984), from the margins of two ends. Those behind the eye need no care.
bool crossesRectangle(const Vec4& a, const Vec4& b) {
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

/// Whether `test` accepts the object, or any of its instances.
bool anyInstance(const PlacedObject& object, const std::function<bool(const PlacedObject&)>& test) {
    const auto testWhole = [&] { return object.geometry && test(object); };
    return object.geometry.match(
        [&](const Shared<Mesh>&) { return testWhole(); }, [&](const Shared<ParticleCloud>&) { return testWhole(); },
        [&](const Shared<Strands>&) { return testWhole(); }, [&](const Shared<Volume>&) { return false; },
        [&](const Shared<InstancedMesh>& instances) {
            for (std::size_t index = 0; index < instances->placings.size(); ++index) {
                if (test(instanceOf(object, *instances, index))) {
                    return true;
                }
            }
            return false;
        });
}

bool meshShowsWithin(const PlacedObject& object, const Mat4& viewProjection, const Eigen::AlignedBox2f& rectangle) {
    const Mesh& mesh = *object.mesh();
    const Mat4 toClip = viewProjection * object.world.matrix();
    const auto marginsAt = [&](const Vec3& point) { return marginsOf(toClip * point.homogeneous(), rectangle); };
    const auto mayShow = [&](const Box& box) {
        Vec4 most = Vec4::Constant(-HUGE_VALF);
        for (int corner = 0; corner < 8; ++corner) {
            most = most.cwiseMax(marginsAt(box.corner(static_cast<Box::CornerType>(corner))));
        }
        return most.minCoeff() >= 0;
    };
    const auto shows = [&](const Vec3& point) { return marginsAt(point).minCoeff() >= 0; };
    if (mesh.points.empty() || !mayShow(object.bounds)) {
        return false;
    }
    if (mesh.triangles.empty() || shows(mesh.points[0])) {
        return std::ranges::any_of(mesh.points, shows);
    }
    return bvhOf(mesh)->anyOf(mayShow, [&](const std::array<Vec3, 3>& corners) {
        const std::array own{marginsAt(corners[0]), marginsAt(corners[1]), marginsAt(corners[2])};
        return crossesRectangle(own[0], own[1]) || crossesRectangle(own[1], own[2]) || crossesRectangle(own[2], own[0]);
    });
}

std::optional<RayHit> castOn(const PlacedObject& object, const Ray& ray) {
    const Affine toLocal = safeInverse(object.world);
    const Vec3 origin = toLocal * ray.origin;
    const Vec3 direction = toLocal.linear() * ray.direction;
    return entryInto(object.bounds, origin, direction) ? bvhOf(*object.mesh())->cast(origin, direction) : std::nullopt;
}

} // namespace

std::optional<SurfacePick> pickSurface(const Frame& frame, const Ray& ray,
                                       const std::function<bool(const PlacedObject&)>& accepts) {
    std::optional<SurfacePick> nearest;
    const auto cast = [&](const PlacedObject& object) {
        const std::optional<RayHit> hit = castOn(object, ray);
        if (hit && (!nearest || hit->along < nearest->distance)) {
            nearest = {object.id, hit->along};
        }
        return false;
    };
    for (const PlacedObject& object : frame.objects) {
        if (object.geometry && accepts(object)) {
            anyInstance(object, cast);
        }
    }
    if (const PlacedObject* copy = pickCopy(frame, ray); copy && accepts(*copy)) {
        cast(*copy);
    }
    return nearest;
}

const PlacedObject* pickCopy(const Frame& frame, const Ray& ray) {
    const PlacedObject* nearest = nullptr;
    float least = HUGE_VALF;
    for (const PlacedObject& copy : frame.copies) {
        if (const std::optional<RayHit> hit = castOn(copy, ray); hit && hit->along < least) {
            least = hit->along;
            nearest = &copy;
        }
    }
    return nearest;
}

bool showsWithin(const PlacedObject& object, const Mat4& viewProjection, const Eigen::AlignedBox2f& rectangle) {
    return anyInstance(object,
                       [&](const PlacedObject& own) { return meshShowsWithin(own, viewProjection, rectangle); });
}

} // namespace inbetween
