#pragma once

#include "core/render/sampling.h"
#include "core/render/surfaces.h"

namespace inbetween {

/// Light arriving at a point from one direction.
struct LightSample {
    Vec3 direction;
    float distance;
    Vec3 light; ///< Already divided by the density of the sample.
    /// Per solid angle. Zero for lamps and suns, which bounced rays never meet.
    float density = 0;
};

/// All that shines in a frame: lamps, suns, glowing triangles and the surroundings.
class Lights {
public:
    Lights(const Frame& frame, const Surfaces& surfaces);

    /// What a ray that meets nothing sees.
    Vec3 surroundings(const Vec3& direction) const;
    /// Chooses one lamp or sun, by how much it may give.
    std::optional<LightSample> sampleLamp(const SurfacePoint& from, Sampler& sampler) const;
    /// Chooses a point on a glowing triangle, by its power.
    std::optional<LightSample> sampleGlow(const SurfacePoint& from, Sampler& sampler) const;
    /// The density with which `sampleGlow` would have chosen a point that a ray met.
    float glowDensity(const SurfacePoint& met, const Vec3& direction, float distance) const;

private:
    struct Glow {
        const PlacedObject* object;
        std::uint32_t triangle;
        double powerSoFar;
    };

    void addGlows(const Frame& frame, const PlacedObject& object);

    const Surfaces* surfaces_;
    std::vector<PlacedLight> lamps_;
    std::vector<Glow> glows_;
    Vec3 floor_ = Vec3::Zero();
    Vec3 ceiling_ = Vec3::Zero();
};

} // namespace inbetween
