#pragma once

#include "core/render/light_sample.h"
#include "core/render/sampling.h"
#include "core/render/surfaces.h"

#include <optional>
#include <vector>

namespace inbetween {

/// The triangles that give off light.
class Glows {
public:
    Glows(const Frame& frame, std::span<const Prop> props, const Surfaces& surfaces);

    bool empty() const { return triangles_.empty(); }
    /// Chooses a point on one, by its power.
    std::optional<LightSample> sample(const SurfacePoint& from, float time, Vec2 random) const;
    /// The density with which `sample` would have chosen a point that a ray met.
    float density(const SurfacePoint& met, const Vec3& direction, float distance) const;

private:
    struct Glow {
        std::uint32_t prop;
        std::uint32_t triangle;
        /// In the world, for the plain case of a triangle that is still and all of one colour.
        std::array<Vec3, 3> corners;
        std::optional<SurfacePoint> even;
    };

    const Surfaces* surfaces_;
    std::vector<Glow> triangles_;
    Lottery lottery_;
};

} // namespace inbetween
