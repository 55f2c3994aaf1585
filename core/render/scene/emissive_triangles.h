#pragma once

#include "core/render/scene/light_sample.h"
#include "core/render/scene/surfaces.h"
#include "core/render/shading/sampling.h"

#include <optional>
#include <vector>

namespace inbetween {

/// The triangles that give off light. Those of a mesh are kept for as long as it stands still.
class EmissiveTriangles {
public:
    /// The surfaces must have been shown the meshes.
    void show(const Frame& frame, std::span<const ShotMesh> shotMeshes, const Surfaces& surfaces);

    bool empty() const { return meshes_.empty(); }
    /// Chooses a point on one, by its power.
    std::optional<LightSample> sample(const SurfacePoint& from, float time, Vec2 random) const;
    /// The density with which `sample` would have chosen a point that a ray met.
    float density(const SurfacePoint& met, const Vec3& direction, float distance) const;

private:
    struct Glow {
        std::uint32_t triangle;
        /// In the world, for the plain case of a triangle that is still and all of one colour.
        std::array<Vec3, 3> corners;
        std::optional<SurfacePoint> even; ///< Its `finish` is not kept up.
    };

    struct GlowingMesh {
        std::vector<Glow> triangles;
        DiscreteDistribution distribution;
    };

    GlowingMesh glowsOf(const Frame& frame, const ShotMesh& shotMesh, std::uint32_t index) const;

    const Surfaces* surfaces_ = nullptr;
    RevisionCache<GlowingMesh, std::string> kept_;
    std::vector<std::pair<std::uint32_t, const GlowingMesh*>> meshes_; ///< With their places in the shot.
    DiscreteDistribution distribution_;
};

} // namespace inbetween
