#pragma once

#include "core/render/scene/light_sample.h"
#include "core/render/scene/surfaces.h"
#include "core/render/shading/sampling.h"

#include <optional>
#include <vector>

namespace inbetween {

/// The triangles that give off light.
class EmissiveTriangles {
public:
    EmissiveTriangles(const Frame& frame, std::span<const ShotMesh> shotMeshes, const Surfaces& surfaces);

    bool empty() const { return triangles_.empty(); }
    /// Chooses a point on one, by its power.
    std::optional<LightSample> sample(const SurfacePoint& from, float time, Vec2 random) const;
    /// The density with which `sample` would have chosen a point that a ray met.
    float density(const SurfacePoint& met, const Vec3& direction, float distance) const;

private:
    struct Glow {
        std::uint32_t shotMesh;
        std::uint32_t triangle;
        /// In the world, for the plain case of a triangle that is still and all of one colour.
        std::array<Vec3, 3> corners;
        std::optional<SurfacePoint> even;
    };

    const Surfaces* surfaces_;
    std::vector<Glow> triangles_;
    DiscreteDistribution distribution_;
};

} // namespace inbetween
