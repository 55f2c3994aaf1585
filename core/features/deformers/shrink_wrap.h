#pragma once

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/features/framework/deformer.h"
#include "core/geometry/bvh.h"
#include "core/geometry/normals.h"
#include "core/math/affine.h"

namespace inbetween {

enum class WrapMethod : std::uint8_t { NearestPoint, AlongNormal };

/// Moves each point onto the surface of another mesh, as that is deformed. It measures in the world.
struct ShrinkWrap : Deformer {
    ObjectId target{};
    WrapMethod method = WrapMethod::NearestPoint;
    float offset = 0;

    /// Just enough that the two surfaces do not flicker through each other.
    void fit(const Box& box) { offset = box.sizes().maxCoeff() / 200; }

    void deform(std::span<Vec3> points, const DeformContext& context) const {
        SceneQuery& query = context.query;
        const Shared<Mesh> mesh = query.exists(target) ? query.meshOf(target) : Shared<Mesh>();
        if (!mesh || mesh->triangles.empty()) {
            throw Error("Choose a mesh with faces to wrap onto.");
        }
        const Affine targetWorld = query.worldOf(target);
        const auto found = context.cache.get(Fingerprint().add('w').add(mesh.revision()).add(targetWorld), [&] {
            const Mesh inWorld = moved(*mesh, mesh->points, targetWorld);
            return std::pair(inWorld, Bvh(inWorld));
        });
        const float outward = std::copysign(1.0F, targetWorld.linear().determinant());
        const Affine world = query.worldOf(context.object);
        const Affine back = safeInverse(world);
        const Mesh own = moved(context.mesh, points, world);
        const std::vector<Vec3> normals = method == WrapMethod::AlongNormal ? normalsOf(own) : std::vector<Vec3>();
        parallelFor(points.size(), 256, [&](std::size_t index) {
            const Vec3& from = own.points[index];
            if (const std::optional<NearestPoint> hit =
                    normals.empty() ? found->second.nearest(from) : projected(found->second, from, normals[index])) {
                // The offset follows the way that the point came, which turns smoothly round the target's edges.
                const Vec3 normal = outward * areaNormal(found->first, hit->face).normalized();
                const Vec3 way = from - hit->point;
                const Vec3 out = way.norm() > 1e-5F * (1 + from.norm()) ? way.normalized() : normal;
                points[index] = back * (hit->point + offset * std::copysign(1.0F, out.dot(normal)) * out);
            }
        });
    }

    static Schema describe() {
        using S = ShrinkWrap;
        return deformerSchema<S>(
            "shrinkWrap", "Shrink-wrap",
            {property<&S::target>("target", "Target", "The mesh that it lies on").naming({ObjectKind::Mesh}),
             property<&S::method>("method", "Moves", "Along its normal, a point that misses the target stays")
                 .oneOf({{"nearestPoint", "To the nearest point"}, {"alongNormal", "Along its normal"}}),
             property<&S::offset>("offset", "Offset", "How far outside the target it stays").in(Unit::Metres)});
    }

private:
    /// Its normals do not follow.
    static Mesh moved(Mesh mesh, std::span<const Vec3> points, const Affine& matrix) {
        std::vector places(points.begin(), points.end());
        transformPoints(places, matrix);
        mesh.points = Buffer(std::move(places));
        return mesh;
    }

    /// One for each point, weighted by the areas of its faces.
    static std::vector<Vec3> normalsOf(const Mesh& mesh) {
        std::vector<Vec3> normals(mesh.points.size(), Vec3::Zero());
        for (Index face = 0; face < mesh.faceCount(); ++face) {
            const Vec3 normal = areaNormal(mesh, face);
            std::ranges::for_each(mesh.pointsOf(face), [&](Index point) { normals[point] += normal; });
        }
        return normals;
    }

    /// The nearer hit, forward or backward.
    static std::optional<NearestPoint> projected(const Bvh& surface, const Vec3& from, const Vec3& normal) {
        std::optional<NearestPoint> nearest;
        float least = HUGE_VALF;
        for (const Vec3& way : {normal.normalized(), Vec3(-normal.normalized())}) {
            if (const std::optional<RayHit> hit = way.isZero() ? std::nullopt : surface.cast(from, way);
                hit && hit->along < least) {
                least = hit->along;
                nearest = {from + least * way, hit->face};
            }
        }
        return nearest;
    }
};

} // namespace inbetween
