#pragma once

#include "core/base/revision_cache.h"
#include "core/image/image.h"
#include "core/render/ray_scene.h"

namespace inbetween {

/// A place on a surface, with its material's textures looked up.
struct SurfacePoint {
    Vec3 position;
    Vec3 faceNormal; ///< Both normals are on the side that the ray came from.
    Vec3 normal;
    Vec3 colour;
    Vec3 emitted;
    float metallic;
    float roughness;
    float opacity;
    float evenGlow;  ///< The luminance of its material's glow, before any texture; zero on a point cloud.
    float clearance; ///< How far a ray must start from it not to meet it again by rounding error.

    Ray leaving(const Vec3& direction) const { return {position + faceNormal * clearance, direction}; }
};

/// Works out what rays see of a frame's meshes. Decoded pictures are kept for as long as frames go on using them.
class Surfaces {
public:
    void show(const Frame& frame);

    SurfacePoint at(const Hit& hit, const Ray& ray) const;
    /// Whether any material lets rays through.
    bool anySeeThrough() const { return anySeeThrough_; }

private:
    Vec4 lookUp(const Texture& texture, Encoding encoding, const Vec2& uv) const;
    SurfacePoint onCloud(const Hit& hit, const Ray& ray) const;

    const Frame* frame_ = nullptr;
    RevisionCache<Pixels> decoded_;
    std::unordered_map<Revision, const Pixels*> pictures_;
    bool anySeeThrough_ = false;
};

} // namespace inbetween
