#include "core/render/scene/emissive_triangles.h"

#include <algorithm>

namespace inbetween {

EmissiveTriangles::EmissiveTriangles(const Frame& frame, std::span<const ShotMesh> shotMeshes, const Surfaces& surfaces)
    : surfaces_(&surfaces) {
    for (std::uint32_t index = 0; index < shotMeshes.size(); ++index) {
        const PlacedObject& object = shotMeshes[index].object();
        const Mesh& mesh = *object.mesh();
        const bool glows = std::ranges::any_of(object.materials, [&](ObjectId id) {
            return frame.materials.contains(id) && !frame.materials.at(id).emitted().isZero(0);
        });
        for (std::uint32_t triangle = 0; glows && triangle < mesh.triangles.size(); ++triangle) {
            const Material& material = frame.materialOf(object, mesh.materialOf(mesh.triangles[triangle].face));
            Glow glow{index, triangle};
            std::ranges::transform(mesh.triangles[triangle].corners, glow.corners.begin(),
                                   [&](Index corner) -> Vec3 { return object.world * mesh.pointAt(corner); });
            const auto& [a, b, c] = glow.corners;
            if (const float power = luminance(material.emitted()) * (b - a).cross(c - a).norm() / 2; power > 0) {
                if (shotMeshes[index].isStill() && !material.emissionMap.picture && !material.usesAlpha()) {
                    glow.even = surfaces.at({index, triangle, Vec2::Zero(), 0}, {{a, Vec3::UnitY()}}, 0);
                }
                triangles_.push_back(glow);
                distribution_.add(power);
            }
        }
    }
}

std::optional<LightSample> EmissiveTriangles::sample(const SurfacePoint& from, float time, Vec2 random) const {
    const Glow& glow = triangles_[distribution_.draw(random.x())];
    const Vec2 weights = std::sqrt(random.x()) * Vec2(random.y(), 1 - random.y());
    const auto& [a, b, c] = glow.corners;
    const Vec3 place = a + weights.x() * (b - a) + weights.y() * (c - a);
    const std::optional<SurfacePoint> varied =
        glow.even ? std::nullopt
                  : std::optional(
                        surfaces_->at({glow.shotMesh, glow.triangle, weights, 0}, {{place, Vec3::UnitY()}, time}, 0));
    const SurfacePoint& met = varied ? *varied : *glow.even;
    const Vec3 way = (varied ? varied->position : place) - from.position;
    // The shadow ray aims just short of the triangle, from just off the surface.
    const Vec3 span = from.position + way - std::copysign(met.clearance, way.dot(met.faceNormal)) * met.faceNormal -
                      from.leaving(way).origin;
    const float distance = span.norm();
    const float chance = density(met, span / distance, distance);
    if (!(chance > 0) || !std::isfinite(chance)) {
        return std::nullopt;
    }
    return LightSample{span / distance, distance * 0.9999F, met.emitted * (met.opacity / chance), chance};
}

float EmissiveTriangles::density(const SurfacePoint& met, const Vec3& direction, float distance) const {
    return empty()
               ? 0
               : met.evenGlow * distance * distance / (distribution_.total() * std::abs(met.faceNormal.dot(direction)));
}

} // namespace inbetween
