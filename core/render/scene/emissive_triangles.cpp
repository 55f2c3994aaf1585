#include "core/render/scene/emissive_triangles.h"

#include <algorithm>

namespace inbetween {
namespace {

/// Whether it glows alike everywhere, and wherever the camera is. One that is one-sided may be an outline hull.
bool isEven(const Material& material) {
    return !material.emissionMap.picture && !material.usesAlpha() && !material.oneSided;
}

} // namespace

EmissiveTriangles::GlowingMesh EmissiveTriangles::glowsOf(const Frame& frame, const ShotMesh& shotMesh,
                                                          std::uint32_t index) const {
    const PlacedObject& object = shotMesh.object();
    const Mesh& mesh = *object.mesh();
    GlowingMesh glows;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const Material& material = frame.materialOf(object, mesh.materialOf(mesh.triangles[triangle].face));
        Glow glow{triangle};
        std::ranges::transform(mesh.triangles[triangle].corners, glow.corners.begin(),
                               [&](Index corner) -> Vec3 { return object.world * mesh.pointAt(corner); });
        const auto& [a, b, c] = glow.corners;
        if (const float power = luminance(material.emitted()) * (b - a).cross(c - a).norm() / 2; power > 0) {
            if (shotMesh.isStill() && isEven(material)) {
                glow.even = surfaces_->at({index, triangle, Vec2::Zero(), 0}, {{a, Vec3::UnitY()}}, 0);
            }
            glows.triangles.push_back(glow);
            glows.distribution.add(power);
        }
    }
    return glows;
}

void EmissiveTriangles::show(const Frame& frame, std::span<const ShotMesh> shotMeshes, const Surfaces& surfaces) {
    surfaces_ = &surfaces;
    meshes_.clear();
    distribution_ = {};
    for (std::uint32_t index = 0; index < shotMeshes.size(); ++index) {
        const ShotMesh& shotMesh = shotMeshes[index];
        if (std::ranges::none_of(shotMesh.object().materials, [&](ObjectId id) {
                return frame.materials.contains(id) && !frame.materials.at(id).emitted().isZero(0);
            })) {
            continue;
        }
        Fingerprint print = fingerprintOf(shotMesh);
        for (std::size_t slot = 0; slot < shotMesh.object().materials.size(); ++slot) {
            const Material& material = frame.materialOf(shotMesh.object(), slot);
            print.add(material.emitted()).add(isEven(material));
        }
        const GlowingMesh& glows = kept_.get(print.bytes(), [&] { return glowsOf(frame, shotMesh, index); });
        if (!glows.triangles.empty()) {
            meshes_.emplace_back(index, &glows);
            distribution_.add(glows.distribution.total());
        }
    }
    kept_.sweep();
}

[[gnu::flatten, gnu::noinline]] std::optional<LightSample> EmissiveTriangles::sample(const SurfacePoint& from,
                                                                                     float time, Vec2 random) const {
    const auto [shotMesh, glows] = meshes_[meshes_.size() == 1 ? 0 : distribution_.draw(random.x())];
    const Glow& glow = glows->triangles[glows->distribution.draw(random.x())];
    const Vec2 weights = std::sqrt(random.x()) * Vec2(random.y(), 1 - random.y());
    const auto& [a, b, c] = glow.corners;
    const Vec3 place = a + weights.x() * (b - a) + weights.y() * (c - a);
    const std::optional<SurfacePoint> varied =
        glow.even
            ? std::nullopt
            : std::optional(surfaces_->at({shotMesh, glow.triangle, weights, 0}, {{place, Vec3::UnitY()}, time}, 0));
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
