#pragma once

#include "core/base/revision_cache.h"
#include "core/image/mip_map.h"
#include "core/procedural/pattern.h"
#include "core/render/scene/ray_scene.h"
#include "core/render/shading/bsdf.h"

#include <array>
#include <map>
#include <memory>
#include <vector>

namespace inbetween {

/// A place on a surface, with its material's textures looked up.
struct SurfacePoint {
    Vec3 position;
    Vec3 faceNormal; ///< Both normals are on the side that the ray came from.
    Vec3 normal;
    bool inside; ///< Whether that side is the back.
    MaterialSample finish;
    Vec3 emitted;
    float opacity;
    float evenGlow;       ///< The luminance of its material's glow, before any texture; zero on a point cloud.
    float clearance;      ///< How far a ray must start from it not to meet it again by rounding error.
    bool focuses = false; ///< Whether photons are aimed at it, and pass on from it.
    const PlacedStandIn* standIn = nullptr;

    /// Where a ray that met it at some distance may go on from.
    float beyond(float distance) const { return distance * 1.00001F + clearance; }

    Ray leaving(const Vec3& direction) const {
        return {position + faceNormal * std::copysign(clearance, direction.dot(faceNormal)), direction};
    }
};

/// Works out what rays see of a shot's meshes. Decoded pictures are kept for as long as shots go on using them.
class Surfaces {
public:
    /// The frame and the meshes must outlive the questions that are asked about them.
    void show(const Frame& frame, std::span<const ShotMesh> shotMeshes, const Vec3& eye);

    /// Textures are averaged over `width`, in metres.
    SurfacePoint at(const Hit& hit, const RaySegment& probe, float width) const;
    /// Whether its material is sure to stop a shadow ray, which is much quicker to ask.
    bool isOpaque(const Hit& hit) const;
    /// Whether any material lets rays straight through.
    bool anySeeThrough() const { return anySeeThrough_; }
    bool anyGlass() const { return anyGlass_; }
    bool anyToon() const { return anyToon_; }

    /// It must be set if any mesh is a stand-in. It is told where the ray came from, and how wide it is.
    std::function<Vec3(const SurfacePoint&, const Vec3&, float)> albedoOfStandIn;

private:
    /// A place on a triangle in one set of UVs.
    struct UvPlace {
        UvPlace(const std::array<Vec2, 3>& corners, const Vec2& weights, float widthOverSide);

        Vec2 uv;
        Eigen::Matrix2f steps; ///< Along the triangle's two edges.
        float width;           ///< That textures are averaged over.
    };
    using UvPlaces = std::array<UvPlace, 2>;

    struct Map {
        const Texture* texture = nullptr;
        const MipMap* texels = nullptr;
        Eigen::Affine2f placing = Eigen::Affine2f::Identity();

        const UvPlace& placeAmong(const UvPlaces& places) const { return places[texture->usesSecondUvs ? 1 : 0]; }
        Vec4 at(const UvPlaces& places, bool blurred = true) const;
    };

    struct LoadedMaterial {
        const Material* material;
        float glow;
        bool isMapped;
        Map colour;
        Map roughness;
        Map normal;
        Map emission;
        Map transmission;
        Map opacity;
        Map metallic; ///< Unless the roughness map holds it.
        Map specular;
        Map specularTint;
        Map coat;
        Map coatRoughness;
        Map sheen;
        Map sheenRoughness;
        std::shared_ptr<const Pattern> pattern;
        bool focuses;
    };
    struct MeshShading {
        const ShotMesh* shotMesh;
        Mat3 forNormals;
        float side;                                   ///< Negative if it is mirrored.
        std::vector<const LoadedMaterial*> materials; ///< For each slot, and then for any other.
        std::vector<bool> hulls;                      ///< Likewise, or empty: whether the slot is an outline hull.
    };

    const LoadedMaterial& loadMaterial(const Material& material);
    static std::size_t slotOn(const MeshShading& shading, const Triangle& triangle);
    std::vector<bool> hullsOf(const MeshShading& shading, const Vec3& eye);
    /// Whether each slot's faces are closed, and face inward.
    static std::vector<bool> insideOutSlots(const MeshShading& shading);
    static SurfacePoint onCloud(const MeshShading& shading, const Hit& hit, const RaySegment& probe);
    static SurfacePoint onParticle(const MeshShading& shading, const Hit& hit, const RaySegment& probe);
    static SurfacePoint onStrand(const MeshShading& shading, const Hit& hit, const RaySegment& probe);
    /// Gives the alpha.
    static float applyMaps(const LoadedMaterial& loaded, const std::array<Vec3, 2>& edges, const UvPlaces& places,
                           SurfacePoint& point);
    /// `points` are the triangle's corners in the mesh's own space.
    void applyPattern(const LoadedMaterial& loaded, const std::array<Vec3, 3>& points, const std::array<Vec3, 2>& edges,
                      const std::array<Vec2, 3>& uvs, const Vec2& weights, SurfacePoint& point) const;

    std::array<RevisionCache<MipMap>, 2 * readingCount> decoded_; ///< By reading and encoding.
    RevisionCache<std::vector<bool>, std::string> insideOut_;
    std::map<const Material*, LoadedMaterial> materials_;
    std::vector<MeshShading> shadings_;
    bool anySeeThrough_ = false;
    bool anyGlass_ = false;
    bool anyToon_ = false;
    float time_ = 0;
};

} // namespace inbetween
