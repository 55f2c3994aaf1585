#include "core/render/surfaces.h"

#include "core/image/image_files.h"
#include "core/math/affine.h"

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

Vec4 Surfaces::Map::at(const Vec2& uv, float width) const {
    return texels ? texels->at(*texture, placing * uv, width * texture->scale.cwiseAbs().minCoeff()) : Vec4::Ones();
}

const Surfaces::Paint& Surfaces::paintOf(const Material& material) {
    if (const auto found = paints_.find(&material); found != paints_.end()) {
        return found->second;
    }
    bool isMapped = false;
    const auto mapOf = [&](const Texture& texture, Encoding encoding) -> Map {
        if (!texture.picture) {
            return {};
        }
        isMapped = true;
        const auto load = [&] { return MipMap(decode(*texture.picture), encoding); };
        return {&texture, &decoded_[static_cast<std::size_t>(encoding)].get(texture.picture.revision(), load),
                texture.uvTransform()};
    };
    Paint& paint = paints_[&material] = {&material,
                                         luminance(material.emitted()),
                                         false,
                                         mapOf(material.colourMap, Encoding::Srgb),
                                         mapOf(material.roughnessMap, Encoding::Linear),
                                         mapOf(material.normalMap, Encoding::Linear),
                                         mapOf(material.emissionMap, Encoding::Srgb),
                                         mapOf(material.transmissionMap, Encoding::Linear),
                                         material.pattern(),
                                         material.focusesLight()};
    anyGlass_ = anyGlass_ || material.isGlass();
    paint.isMapped = isMapped;
    anySeeThrough_ = anySeeThrough_ || material.usesAlpha() || material.isThinGlass();
    return paint;
}

void Surfaces::show(const Frame& frame, std::span<const Prop> props) {
    paints_.clear();
    dressings_.clear();
    anySeeThrough_ = anyGlass_ = false;
    time_ = static_cast<float>(frame.time);
    for (const Prop& prop : props) {
        Dressing& dressing =
            dressings_.emplace_back(Dressing{&prop, normalMatrix(prop.object().world.linear()),
                                             std::copysign(1.0F, prop.object().world.linear().determinant())});
        if (const Grains* grains = prop.mesh().grains.get()) {
            anySeeThrough_ = anySeeThrough_ || std::ranges::min(grains->opacities) < 1;
        }
        for (std::size_t slot = 0; slot <= prop.object().materials.size(); ++slot) {
            dressing.paints.push_back(&paintOf(frame.materialOf(prop.object(), slot)));
        }
    }
    std::ranges::for_each(decoded_, &RevisionCache<MipMap>::sweep);
}

const Surfaces::Paint& Surfaces::paintOn(const Dressing& dressing, const Triangle& triangle) {
    return *dressing.paints[std::min<std::size_t>(dressing.prop->mesh().materialOf(triangle.face),
                                                  dressing.paints.size() - 1)];
}

bool Surfaces::isOpaque(const Hit& hit) const {
    const Dressing& dressing = dressings_[hit.prop];
    const Mesh& mesh = dressing.prop->mesh();
    const Material* material =
        mesh.triangles.empty() ? nullptr : paintOn(dressing, mesh.triangles[hit.primitive]).material;
    return material && !material->usesAlpha() && !material->isGlass();
}

SurfacePoint Surfaces::onCloud(const Dressing& dressing, const Hit& hit, const Probe& probe) {
    const Mesh& mesh = dressing.prop->mesh();
    const Material& material = *dressing.paints.front()->material;
    const Vec3 position = probe.ray.at(hit.distance);
    const Vec3 normal = (position - dressing.prop->worldAt(probe.time) * mesh.points[hit.primitive]).normalized();
    Finish finish(material);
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

[[gnu::noinline]] SurfacePoint Surfaces::onGrain(const Dressing& dressing, const Hit& hit, const Probe& probe) {
    const Prop& prop = *dressing.prop;
    const Grains& grains = *prop.mesh().grains;
    const auto endAt = [&](std::size_t end) -> Vec3 {
        const auto at = [&](std::size_t moment) { return prop.grainAt(hit.primitive, moment)[end]; };
        return prop.deforms ? Between(probe.time, prop.moments.size()).blend(at) : at(0);
    };
    const Vec3 position = probe.ray.at(hit.distance);
    const Vec3 head = endAt(0);
    const Vec3 tail = endAt(1) - head;
    const float along = std::clamp(tail.dot(position - head) / std::max(tail.squaredNorm(), 1e-20F), 0.0F, 1.0F);
    const Vec3 outward = (position - head - along * tail).normalized();
    const bool inside = outward.dot(probe.ray.direction) > 0;
    const Vec3 normal = inside ? Vec3(-outward) : outward;
    const Vec3& colour = prop.mesh().colours[hit.primitive];
    const Material& material = *dressing.paints.front()->material;
    Finish finish(material);
    finish.colour = colour.cwiseMin(1);
    // A ray that has passed into a faint particle has paid for it, and leaves freely.
    const float opacity = grains.opacities[hit.primitive];
    return {position,
            normal,
            normal,
            inside,
            finish,
            material.emitted() + grains.glow * colour,
            inside && opacity < 1 ? 0 : opacity,
            0,
            10 * clearanceAt(position, hit.distance)};
}

[[gnu::noinline]] float Surfaces::applyMaps(const Paint& paint, const std::array<Vec3, 2>& edges,
                                            const std::array<Vec2, 3>& uvs, const Vec2& weights, float width,
                                            SurfacePoint& point) {
    const Vec2 uv = blendCorners(uvs, weights);
    Eigen::Matrix2f steps;
    steps << uvs[1] - uvs[0], uvs[2] - uvs[0];
    width *= std::sqrt(std::abs(steps.determinant()) / edges[0].cross(edges[1]).norm());
    if (paint.normal.texels) {
        // The tangents come from how the triangle lies in the picture. Green points up it, which is against V.
        steps = paint.normal.placing.linear() * steps;
        const auto flat = [&, side = std::copysign(1.0F, steps.determinant())](const Vec3& way) -> Vec3 {
            return side * paint.material->bump * (way - point.normal * point.normal.dot(way)).normalized();
        };
        const Vec3 tilt = 2 * paint.normal.at(uv, width).head<3>() - Vec3::Ones();
        point.normal = (tilt.x() * flat(steps(1, 1) * edges[0] - steps(1, 0) * edges[1]) -
                        tilt.y() * flat(steps(0, 0) * edges[1] - steps(0, 1) * edges[0]) + tilt.z() * point.normal)
                           .normalized();
    }
    const Vec4 finish = paint.roughness.at(uv, width);
    point.finish.roughness *= finish.y();
    point.finish.metallic *= finish.z();
    point.finish.transmission *= paint.transmission.at(uv, width).x();
    // Sampled lights and bounced rays must see the same glow and the same holes, so those are not blurred.
    point.emitted.array() *= paint.emission.at(uv, 0).head<3>().array();
    const Vec4 texel = paint.colour.at(uv, paint.material->usesAlpha() ? 0 : width);
    point.finish.colour.array() *= texel.head<3>().array();
    return texel.w();
}

[[gnu::noinline]] void Surfaces::applyPattern(const Paint& paint, const std::array<Vec3, 3>& points,
                                              const std::array<Vec3, 2>& edges, const std::array<Vec2, 3>& uvs,
                                              const Vec2& weights, SurfacePoint& point) const {
    const Material& material = *paint.material;
    const auto three = [](const Vec3& own) { return Triple(own.x(), own.y(), own.z(), 0); };
    const auto one = [](float own) -> Triple { return Triple::Constant(own); };
    const auto movedBy = [&](const Vec2& step) {
        const Vec2 uv = blendCorners(uvs, weights + step);
        return paint.pattern->at({three(point.finish.colour),
                                  one(material.isPhysical() ? point.finish.roughness : material.apparentRoughness()),
                                  one(0), three(blendCorners(points, weights + step)),
                                  three(point.position + step.x() * edges[0] + step.y() * edges[1]),
                                  Triple(uv.x(), uv.y(), 0, 0), three(point.normal), one(time_),
                                  three(material.colour2.rgb), one(material.scale), one(material.amount),
                                  one(material.speed), one(material.depth)});
    };
    const Pattern::Result here = movedBy(Vec2::Zero());
    if (paint.pattern->hasBump()) {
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

[[gnu::flatten]] SurfacePoint Surfaces::at(const Hit& hit, const Probe& probe, float width) const {
    const Dressing& dressing = dressings_[hit.prop];
    const Prop& prop = *dressing.prop;
    const Mesh& mesh = prop.mesh();
    if (mesh.triangles.empty()) {
        return mesh.grains ? onGrain(dressing, hit, probe) : onCloud(dressing, hit, probe);
    }
    const Triangle& triangle = mesh.triangles[hit.primitive];
    const Paint& paint = paintOn(dressing, triangle);
    const Affine world = prop.worldAt(probe.time);
    const Mat3 forNormals = prop.isStill() ? dressing.forNormals : normalMatrix(world.linear());
    const auto points = atCorners(triangle, [&](std::size_t at) { return prop.pointAt(at, probe.time); });
    const auto normals = atCorners(triangle, [&](std::size_t at) { return prop.normalAt(at, probe.time); });
    const std::array<Vec3, 2> edges{world.linear() * (points[1] - points[0]), world.linear() * (points[2] - points[0])};

    SurfacePoint point;
    point.position = world.linear() * blendCorners(points, hit.weights) + world.translation();
    point.clearance =
        clearanceAt(point.position, edges[0].lpNorm<1>() + edges[1].lpNorm<1>() + world.translation().lpNorm<1>());
    point.faceNormal = dressing.side * edges[0].cross(edges[1]).normalized();
    point.normal = Vec3(forNormals * blendCorners(normals, hit.weights)).normalized();
    point.finish = Finish(*paint.material);
    point.emitted = paint.material->emitted();
    point.evenGlow = paint.glow;
    point.focuses = paint.focuses;
    const auto uvs = [&] {
        return atCorners(triangle,
                         [&](std::size_t at) -> Vec2 { return mesh.uvs.empty() ? Vec2::Zero() : mesh.uvs.at(at); });
    };
    const float alpha = paint.isMapped ? applyMaps(paint, edges, uvs(), hit.weights, width, point) : 1;
    if (!mesh.colours.empty()) {
        const auto tints =
            atCorners(triangle, [&](std::size_t at) -> Vec3 { return mesh.colours[mesh.cornerPoints[at]]; });
        point.finish.colour.array() *= blendCorners(tints, hit.weights).array().max(0).min(1);
    }
    if (paint.pattern) {
        applyPattern(paint, points, edges, uvs(), hit.weights, point);
    }
    point.opacity = opacityOf(*paint.material, alpha);

    point.inside = point.faceNormal.dot(probe.ray.direction) > 0;
    point.faceNormal *= point.inside ? -1 : 1;
    point.normal *= point.normal.dot(point.faceNormal) < 0 ? -1 : 1;
    if (!(point.normal.dot(probe.ray.direction) < 0)) {
        point.normal = point.faceNormal;
    }
    return point;
}

} // namespace inbetween
