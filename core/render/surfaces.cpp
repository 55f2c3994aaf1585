#include "core/render/surfaces.h"

#include "core/image/image_files.h"
#include "core/math/affine.h"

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

/// Tilts a normal by a tangent-space texel. The tangents come from how the triangle lies in its UVs.
Vec3 bumped(const Vec3& normal, const Vec3& texel, const std::array<Vec3, 3>& points, const std::array<Vec2, 3>& uvs) {
    const Vec2 first = uvs[1] - uvs[0];
    const Vec2 second = uvs[2] - uvs[0];
    const float side = first.x() * second.y() < first.y() * second.x() ? -1 : 1;
    const Vec3 alongU = side * (second.y() * (points[1] - points[0]) - first.y() * (points[2] - points[0]));
    const Vec3 alongV = side * (first.x() * (points[2] - points[0]) - second.x() * (points[1] - points[0]));
    const auto flat = [&](const Vec3& direction) { return (direction - normal * normal.dot(direction)).normalized(); };
    const Vec3 tilt = 2 * texel - Vec3::Ones();
    // Green points up the picture, which is against V.
    return (tilt.x() * flat(alongU) - tilt.y() * flat(alongV) + tilt.z() * normal).normalized();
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

void Surfaces::show(const Frame& frame) {
    frame_ = &frame;
    pictures_.clear();
    anySeeThrough_ = false;
    for (const auto& [id, material] : frame.materials) {
        anySeeThrough_ = anySeeThrough_ || material.usesAlpha();
        for (const Texture* map :
             {&material.colourMap, &material.roughnessMap, &material.normalMap, &material.emissionMap}) {
            if (const Shared<Picture>& picture = map->picture) {
                pictures_[picture.revision()] = &decoded_.get(picture.revision(), [&] { return decode(*picture); });
            }
        }
    }
    decoded_.sweep();
}

Vec4 Surfaces::lookUp(const Texture& texture, Encoding encoding, const Vec2& uv) const {
    return texture.picture ? sampleTexture(*pictures_.at(texture.picture.revision()), texture, encoding, uv)
                           : Vec4::Ones();
}

SurfacePoint Surfaces::onCloud(const Hit& hit, const Ray& ray) const {
    const Mesh& mesh = *hit.object->mesh;
    const Material& material = frame_->materialOf(*hit.object, 0);
    const Vec3 position = ray.at(hit.distance);
    const Vec3 normal = (position - hit.object->world * mesh.points[hit.primitive]).normalized();
    const Vec3 tint = mesh.colours.empty() ? Vec3::Ones() : mesh.colours[hit.primitive];
    return {position,
            normal,
            normal,
            material.colour.rgb.cwiseProduct(tint),
            material.emitted(),
            material.metallic,
            material.roughness,
            opacityOf(material, 1),
            0,
            10 * clearanceAt(position, hit.distance)};
}

SurfacePoint Surfaces::at(const Hit& hit, const Ray& ray) const {
    const PlacedObject& object = *hit.object;
    const Mesh& mesh = *object.mesh;
    if (mesh.triangles.empty()) {
        return onCloud(hit, ray);
    }
    const Triangle& triangle = mesh.triangles[hit.primitive];
    const Material& material = frame_->materialOf(object, mesh.materialOf(triangle.face));
    const auto points = atCorners(triangle, [&](std::size_t at) -> Vec3 { return object.world * mesh.pointAt(at); });
    const auto uvs =
        atCorners(triangle, [&](std::size_t at) -> Vec2 { return mesh.uvs.empty() ? Vec2::Zero() : mesh.uvs.at(at); });
    const Vec2 uv = blendCorners(uvs, hit.weights);

    SurfacePoint point;
    point.position = blendCorners(points, hit.weights);
    point.clearance =
        clearanceAt(point.position, (points[1] - points[0]).lpNorm<1>() + (points[2] - points[0]).lpNorm<1>() +
                                        object.world.translation().lpNorm<Eigen::Infinity>());
    point.faceNormal = (points[1] - points[0]).cross(points[2] - points[0]).normalized();
    const auto normals = atCorners(triangle, [&](std::size_t at) -> Vec3 { return mesh.normals.at(at); });
    point.normal = (normalMatrix(object.world.linear()) * blendCorners(normals, hit.weights)).normalized();
    if (material.normalMap.picture) {
        point.normal = bumped(point.normal, lookUp(material.normalMap, Encoding::Linear, uv).head<3>(), points, uvs);
    }
    point.faceNormal *= point.faceNormal.dot(ray.direction) > 0 ? -1 : 1;
    point.normal *= point.normal.dot(point.faceNormal) < 0 ? -1 : 1;
    if (point.normal.dot(ray.direction) >= 0) {
        point.normal = point.faceNormal;
    }

    const Vec4 texel = lookUp(material.colourMap, Encoding::Srgb, uv);
    point.colour = material.colour.rgb.cwiseProduct(texel.head<3>());
    if (!mesh.colours.empty()) {
        const auto tints =
            atCorners(triangle, [&](std::size_t at) -> Vec3 { return mesh.colours[mesh.cornerPoints[at]]; });
        point.colour = point.colour.cwiseProduct(blendCorners(tints, hit.weights));
    }
    point.opacity = opacityOf(material, texel.w());
    const Vec4 finish = lookUp(material.roughnessMap, Encoding::Linear, uv);
    point.roughness = material.roughness * finish.y();
    point.metallic = material.metallic * finish.z();
    point.emitted = material.emitted().cwiseProduct(lookUp(material.emissionMap, Encoding::Srgb, uv).head<3>());
    point.evenGlow = luminance(material.emitted());
    return point;
}

} // namespace inbetween
