#include "core/render/scene/surfaces.h"

#include "core/image/image_files.h"
#include "core/image/texture_pixels.h"
#include "core/math/affine.h"
#include "core/render/shading/sampling.h"

#include <algorithm>

namespace inbetween {
namespace {

template <class T>
T blendCorners(const std::array<T, 3>& corners, const Vec2& weights) {
    return corners[0] + weights.x() * (corners[1] - corners[0]) + weights.y() * (corners[2] - corners[0]);
}

template <class Get>
auto atCorners(const Triangle& triangle, Get&& get) {
    return std::array{get(triangle.corners[0]), get(triangle.corners[1]), get(triangle.corners[2])};
}

float opacityOf(const Material& material, float alpha) {
    if (material.usesCutoff()) {
        return material.opacity * alpha < material.cutoff ? 0 : 1;
    }
    return material.usesAlpha() ? material.opacity * alpha : 1;
}

float clearanceAt(const Vec3& position, float size) {
    return 4e-6F * (position.cwiseAbs().maxCoeff() + size);
}

} // namespace

Surfaces::UvPlace::UvPlace(const std::array<Vec2, 3>& corners, const Vec2& weights, float widthOverSide)
    : uv(blendCorners(corners, weights)) {
    steps << corners[1] - corners[0], corners[2] - corners[0];
    width = widthOverSide * std::sqrt(std::abs(steps.determinant()));
}

inline Vec4 Surfaces::Map::at(const UvPlaces& places, bool blurred) const {
    if (!texels) {
        return Vec4::Ones();
    }
    const UvPlace& place = placeAmong(places);
    return texels->at(*texture, placing * place.uv, blurred ? place.width * texture->scale.cwiseAbs().minCoeff() : 0);
}

const Surfaces::LoadedMaterial& Surfaces::loadMaterial(const Material& material) {
    if (const auto found = materials_.find(&material); found != materials_.end()) {
        return found->second;
    }
    const auto mapOf = [&](const Texture& texture, Encoding encoding) -> Map {
        if (!texture.picture) {
            return {};
        }
        const auto load = [&] {
            Texture own = texture;
            own.picture = resolved(texture.picture);
            return MipMap(pixelsOf(own, encoding), encoding);
        };
        const std::size_t kind = 2 * static_cast<std::size_t>(texture.reading) + static_cast<std::size_t>(encoding);
        return {&texture, &decoded_[kind].get(texture.picture.revision(), load), texture.uvTransform()};
    };
    LoadedMaterial& loaded = materials_[&material] = {&material,
                                                      luminance(material.emitted()),
                                                      material.hasTextures(),
                                                      mapOf(material.colourMap, Encoding::Srgb),
                                                      mapOf(material.roughnessMap, Encoding::Linear),
                                                      mapOf(material.normalMap, Encoding::Linear),
                                                      mapOf(material.emissionMap, Encoding::Srgb),
                                                      mapOf(material.transmissionMap, Encoding::Linear),
                                                      mapOf(material.opacityMap, Encoding::Linear),
                                                      mapOf(material.metallicMap, Encoding::Linear),
                                                      mapOf(material.specularMap, Encoding::Linear),
                                                      mapOf(material.specularTintMap, Encoding::Srgb),
                                                      mapOf(material.coatMap, Encoding::Linear),
                                                      mapOf(material.coatRoughnessMap, Encoding::Linear),
                                                      mapOf(material.sheenMap, Encoding::Srgb),
                                                      mapOf(material.sheenRoughnessMap, Encoding::Linear),
                                                      material.pattern(),
                                                      material.focusesLight()};
    anyToon_ = anyToon_ || material.isToon();
    anyGlass_ = anyGlass_ || material.isGlass();
    anySeeThrough_ = anySeeThrough_ || material.usesAlpha() || material.isThinGlass();
    return loaded;
}

void Surfaces::show(const Frame& frame, std::span<const ShotMesh> shotMeshes, const Vec3& eye) {
    materials_.clear();
    shadings_.clear();
    anySeeThrough_ = anyGlass_ = anyToon_ = false;
    time_ = static_cast<float>(frame.time);
    for (const ShotMesh& shotMesh : shotMeshes) {
        MeshShading& shading =
            shadings_.emplace_back(MeshShading{&shotMesh, normalMatrix(shotMesh.object().world.linear()),
                                               std::copysign(1.0F, shotMesh.object().world.linear().determinant())});
        if (const ParticleCloud* cloud = shotMesh.particles()) {
            anySeeThrough_ = anySeeThrough_ || std::ranges::min(cloud->opacities) < 1;
        }
        for (std::size_t slot = 0; slot <= shotMesh.object().materials.size(); ++slot) {
            shading.materials.push_back(&loadMaterial(shotMesh.standIn ? shotMesh.standIn->material
                                                                       : frame.materialOf(shotMesh.object(), slot)));
        }
        shading.hulls = hullsOf(shading, eye);
        anySeeThrough_ = anySeeThrough_ || std::ranges::count(shading.hulls, true) > 0;
    }
    std::ranges::for_each(decoded_, &RevisionCache<MipMap>::sweep);
    insideOut_.sweep();
}

std::size_t Surfaces::slotOn(const MeshShading& shading, const Triangle& triangle) {
    return std::min<std::size_t>(shading.shotMesh->mesh().materialOf(triangle.face), shading.materials.size() - 1);
}

// An outline hull is a dark, one-sided shell that is inside out and seen from outside. It is there for the camera
// alone: as a real surface, it would keep all light from the model that it surrounds.
std::vector<bool> Surfaces::hullsOf(const MeshShading& shading, const Vec3& eye) {
    const auto mayBeHull = [](const LoadedMaterial* loaded) {
        return loaded->material->oneSided && loaded->material->colour.rgb.maxCoeff() < 0.2F;
    };
    const PlacedObject& object = shading.shotMesh->object();
    if (std::ranges::none_of(shading.materials, mayBeHull) || object.bounds.contains(safeInverse(object.world) * eye)) {
        return {};
    }
    std::vector<bool> hulls =
        insideOut_.get(Fingerprint().add(object.mesh().revision()).add(shading.materials.size()).bytes(),
                       [&] { return insideOutSlots(shading); });
    for (std::size_t slot = 0; slot < hulls.size(); ++slot) {
        hulls[slot] = hulls[slot] && mayBeHull(shading.materials[slot]);
    }
    return hulls;
}

std::vector<bool> Surfaces::insideOutSlots(const MeshShading& shading) {
    const PlacedObject& object = shading.shotMesh->object();
    const Mesh& mesh = shading.shotMesh->mesh();
    std::vector<float> volumes(shading.materials.size());
    std::vector<Vec3> areas(shading.materials.size(), Vec3::Zero());
    std::vector<float> sizes(shading.materials.size());
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] =
            atCorners(triangle, [&](std::size_t at) -> Vec3 { return mesh.pointAt(at) - object.bounds.center(); });
        const std::size_t slot = slotOn(shading, triangle);
        const Vec3 area = (b - a).cross(c - a);
        volumes[slot] += a.dot(area);
        areas[slot] += area;
        sizes[slot] += area.norm();
    }
    std::vector<bool> slots(volumes.size());
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        const bool isClosed = areas[slot].norm() < 0.05F * sizes[slot];
        slots[slot] = isClosed && volumes[slot] < 0;
    }
    return slots;
}

bool Surfaces::isOpaque(const Hit& hit) const {
    const MeshShading& shading = shadings_[hit.shotMesh];
    const Mesh& mesh = shading.shotMesh->mesh();
    if (mesh.triangles.empty()) {
        return shading.shotMesh->strands() != nullptr;
    }
    const std::size_t slot = slotOn(shading, mesh.triangles[hit.primitive]);
    const Material& material = *shading.materials[slot]->material;
    return !material.usesAlpha() && !material.isGlass() && (shading.hulls.empty() || !shading.hulls[slot]);
}

SurfacePoint Surfaces::onCloud(const MeshShading& shading, const Hit& hit, const RaySegment& probe) {
    const Mesh& mesh = shading.shotMesh->mesh();
    const Material& material = *shading.materials.front()->material;
    const Vec3 position = probe.ray.at(hit.distance);
    const Vec3 normal = (position - shading.shotMesh->worldAt(probe.time) * mesh.points[hit.primitive]).normalized();
    MaterialSample finish(material);
    finish.colour.array() *=
        mesh.colours.empty() ? Eigen::Array3f::Ones().eval() : mesh.colours[hit.primitive].array().eval();
    return {position,
            normal,
            normal,
            false,
            finish,
            material.emitted(),
            opacityOf(material, 1),
            0,
            10 * clearanceAt(position, hit.distance)};
}

[[gnu::noinline]] SurfacePoint Surfaces::onParticle(const MeshShading& shading, const Hit& hit,
                                                    const RaySegment& probe) {
    const ShotMesh& shotMesh = *shading.shotMesh;
    const ParticleCloud& cloud = *shotMesh.particles();
    const auto endAt = [&](std::size_t end) -> Vec3 {
        const auto at = [&](std::size_t moment) { return shotMesh.particleEndsAt(hit.primitive, moment)[end]; };
        return shotMesh.deforms ? Between(probe.time, shotMesh.moments.size()).blend(at) : at(0);
    };
    const Vec3 position = probe.ray.at(hit.distance);
    const Vec3 head = endAt(0);
    const Vec3 tail = endAt(1) - head;
    const float along = std::clamp(tail.dot(position - head) / std::max(tail.squaredNorm(), 1e-20F), 0.0F, 1.0F);
    const Vec3 outward = (position - head - along * tail).normalized();
    const bool inside = outward.dot(probe.ray.direction) > 0;
    const Vec3 normal = inside ? Vec3(-outward) : outward;
    const Vec3& colour = cloud.colours[hit.primitive];
    const Material& material = *shading.materials.front()->material;
    MaterialSample finish(material);
    finish.colour = colour.cwiseMin(1);
    // A particle's opacity is applied when a ray enters it, and not again when the ray leaves.
    const float opacity = cloud.opacities[hit.primitive];
    return {position,
            normal,
            normal,
            inside,
            finish,
            material.emitted() + cloud.glow * colour,
            inside && opacity < 1 ? 0 : opacity,
            0,
            10 * clearanceAt(position, hit.distance)};
}

[[gnu::noinline]] SurfacePoint Surfaces::onStrand(const MeshShading& shading, const Hit& hit, const RaySegment& probe) {
    const ShotMesh& shotMesh = *shading.shotMesh;
    const Index first = shotMesh.strands()->startOf(hit.primitive);
    const auto endAt = [&](std::size_t point) -> Vec3 {
        const auto at = [&](std::size_t moment) { return shotMesh.strandPointAt(point, moment); };
        return shotMesh.deforms ? Between(probe.time, shotMesh.moments.size()).blend(at) : at(0);
    };
    const Vec3 position = probe.ray.at(hit.distance);
    const Vec3 arm = position - endAt(first);
    const Vec3 along = (endAt(first + 1) - endAt(first)).normalized();
    const Vec3 outward = (arm - along * along.dot(arm)).normalized();
    const Vec3 normal = outward.dot(probe.ray.direction) < 0 ? outward : Vec3(-probe.ray.direction);
    const Material& material = *shading.materials.front()->material;
    MaterialSample finish(material);
    finish.transmission = finish.metallic = 0;
    // No two hairs are quite the same colour.
    finish.colour =
        (finish.colour * (0.7F + 0.6F * 0x1p-32F * static_cast<float>(mixBits(first / shotMesh.strands()->pointsEach))))
            .cwiseMin(1);
    finish.fibre = (axesAround(normal).transpose() * along).head<2>().normalized();
    return {
        position, normal, normal, false, finish, material.emitted(), 1, 0, 10 * clearanceAt(position, hit.distance)};
}

[[gnu::flatten, gnu::noinline]] float Surfaces::applyMaps(const LoadedMaterial& loaded,
                                                          const std::array<Vec3, 2>& edges, const UvPlaces& places,
                                                          SurfacePoint& point) {
    const Material& material = *loaded.material;
    if (loaded.normal.texels) {
        // The tangents come from how the triangle lies in the picture. Green points up it, which is against V.
        const Eigen::Matrix2f steps = loaded.normal.placing.linear() * loaded.normal.placeAmong(places).steps;
        const auto flat = [&, side = std::copysign(1.0F, steps.determinant())](const Vec3& way) -> Vec3 {
            return side * material.bump * (way - point.normal * point.normal.dot(way)).normalized();
        };
        const Vec3 tilt = 2 * loaded.normal.at(places).head<3>() - Vec3::Ones();
        point.normal = (tilt.x() * flat(steps(1, 1) * edges[0] - steps(1, 0) * edges[1]) -
                        tilt.y() * flat(steps(0, 0) * edges[1] - steps(0, 1) * edges[0]) + tilt.z() * point.normal)
                           .normalized();
    }
    MaterialSample& finish = point.finish;
    const Vec4 rough = loaded.roughness.at(places);
    finish.roughness *= rough.y();
    finish.metallic *= &material.metalTexture() == &material.roughnessMap ? rough.z() : loaded.metallic.at(places).z();
    finish.transmission *= loaded.transmission.at(places).x();
    finish.specular *= loaded.specular.at(places).w();
    finish.specularTint.array() *= loaded.specularTint.at(places).head<3>().array();
    finish.coat *= loaded.coat.at(places).x();
    finish.coatRoughness *= loaded.coatRoughness.at(places).y();
    finish.sheen.array() *= loaded.sheen.at(places).head<3>().array();
    finish.sheenRoughness *= loaded.sheenRoughness.at(places).w();
    // Sampled lights and bounced rays must see the same glow and the same holes, so those are not blurred.
    point.emitted.array() *= loaded.emission.at(places, false).head<3>().array();
    const Vec4 texel = loaded.colour.at(places, !material.usesAlpha());
    finish.colour.array() *= texel.head<3>().array();
    return texel.w() * loaded.opacity.at(places, false).w();
}

[[gnu::noinline]] void Surfaces::applyPattern(const LoadedMaterial& loaded, const std::array<Vec3, 3>& points,
                                              const std::array<Vec3, 2>& edges, const std::array<Vec2, 3>& uvs,
                                              const Vec2& weights, SurfacePoint& point) const {
    const Material& material = *loaded.material;
    const auto three = [](const Vec3& own) { return Triple(own.x(), own.y(), own.z(), 0); };
    const auto one = [](float own) -> Triple { return Triple::Constant(own); };
    const auto movedBy = [&](const Vec2& step) {
        const Vec2 uv = blendCorners(uvs, weights + step);
        return loaded.pattern->at({three(point.finish.colour),
                                   one(material.isPhysical() ? point.finish.roughness : material.apparentRoughness()),
                                   one(0), three(blendCorners(points, weights + step)),
                                   three(point.position + step.x() * edges[0] + step.y() * edges[1]),
                                   Triple(uv.x(), uv.y(), 0, 0), three(point.normal), one(time_),
                                   three(material.colour2.rgb), one(material.scale), one(material.amount),
                                   one(material.speed), one(material.depth)});
    };
    const Pattern::Result here = movedBy(Vec2::Zero());
    if (loaded.pattern->hasBump()) {
        // Square steps of half a millimetre, or more where floats are too coarse for that.
        const float stride = std::max(5e-4F, 1e-4F * point.position.norm());
        const Vec3 across = edges[0].normalized();
        const Vec3 up = point.faceNormal.cross(across);
        const Vec2 stepAcross(stride / edges[0].norm(), 0);
        const Vec2 stepUp = Vec2(-across.dot(edges[1]) / edges[0].norm(), 1) * (stride / up.dot(edges[1]));
        const Vec3 slope =
            ((movedBy(stepAcross).height - here.height) * across + (movedBy(stepUp).height - here.height) * up) /
            stride;
        const Vec3 bumped = (point.normal - slope + point.normal * point.normal.dot(slope)).normalized();
        point.normal = bumped.allFinite() ? bumped : point.normal;
    }
    point.finish.colour = here.colour;
    point.finish.roughness = here.roughness;
}

[[gnu::flatten, gnu::noinline]] SurfacePoint Surfaces::at(const Hit& hit, const RaySegment& probe, float width) const {
    const MeshShading& shading = shadings_[hit.shotMesh];
    const ShotMesh& shotMesh = *shading.shotMesh;
    const Mesh& mesh = shotMesh.mesh();
    if (mesh.triangles.empty() && shotMesh.strands()) {
        return onStrand(shading, hit, probe);
    }
    if (mesh.triangles.empty()) {
        return shotMesh.particles() ? onParticle(shading, hit, probe) : onCloud(shading, hit, probe);
    }
    const Triangle& triangle = mesh.triangles[hit.primitive];
    const std::size_t slot = slotOn(shading, triangle);
    const LoadedMaterial& loaded = *shading.materials[slot];
    const Affine world = shotMesh.worldAt(probe.time);
    const Mat3 forNormals = shotMesh.isStill() ? shading.forNormals : normalMatrix(world.linear());
    const auto points = atCorners(triangle, [&](std::size_t at) { return shotMesh.pointAt(at, probe.time); });
    const auto normals = atCorners(triangle, [&](std::size_t at) { return shotMesh.normalAt(at, probe.time); });
    const std::array<Vec3, 2> edges{world.linear() * (points[1] - points[0]), world.linear() * (points[2] - points[0])};

    SurfacePoint point;
    point.position = world.linear() * blendCorners(points, hit.weights) + world.translation();
    point.clearance =
        clearanceAt(point.position, edges[0].lpNorm<1>() + edges[1].lpNorm<1>() + world.translation().lpNorm<1>());
    point.faceNormal = shading.side * edges[0].cross(edges[1]).normalized();
    point.normal = Vec3(forNormals * blendCorners(normals, hit.weights)).normalized();
    point.finish = MaterialSample(*loaded.material);
    point.emitted = loaded.material->emitted();
    point.evenGlow = loaded.glow;
    point.focuses = loaded.focuses;
    const auto uvs = [&](bool second) {
        const CornerValues<Vec2>& set = mesh.uvSet(second);
        return atCorners(triangle, [&](std::size_t at) -> Vec2 { return set.empty() ? Vec2::Zero() : set.at(at); });
    };
    float alpha = 1;
    if (loaded.isMapped) {
        const float widthOverSide = width / std::sqrt(edges[0].cross(edges[1]).norm());
        const UvPlace first(uvs(false), hit.weights, widthOverSide);
        alpha =
            applyMaps(loaded, edges,
                      {first, mesh.secondUvs.empty() ? first : UvPlace(uvs(true), hit.weights, widthOverSide)}, point);
    }
    if (!mesh.alphas.empty()) {
        const auto alphas = atCorners(triangle, [&](std::size_t at) { return mesh.alphas[mesh.cornerPoints[at]]; });
        alpha *= std::clamp(blendCorners(alphas, hit.weights), 0.0F, 1.0F);
    }
    if (!mesh.colours.empty()) {
        const auto tints =
            atCorners(triangle, [&](std::size_t at) -> Vec3 { return mesh.colours[mesh.cornerPoints[at]]; });
        point.finish.colour.array() *= blendCorners(tints, hit.weights).array().max(0).min(1);
    }
    if (loaded.pattern) {
        applyPattern(loaded, points, edges, uvs(false), hit.weights, point);
    }

    point.inside = point.faceNormal.dot(probe.ray.direction) > 0;
    const bool isUnseen =
        probe.isFromCamera ? point.inside && loaded.material->oneSided : !shading.hulls.empty() && shading.hulls[slot];
    point.opacity = isUnseen ? 0 : opacityOf(*loaded.material, alpha);
    point.faceNormal *= point.inside ? -1 : 1;
    point.normal *= point.normal.dot(point.faceNormal) < 0 ? -1 : 1;
    if (!(point.normal.dot(probe.ray.direction) < 0)) {
        point.normal = point.faceNormal;
    }
    if (shotMesh.standIn) {
        point.standIn = shotMesh.standIn;
        point.finish.colour = albedoOfStandIn(point, probe.ray.origin, width);
    }
    return point;
}

} // namespace inbetween
