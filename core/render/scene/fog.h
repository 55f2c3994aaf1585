#pragma once

#include "core/features/scene/scene.h"
#include "core/render/scene/ray_scene.h"

#include <optional>

namespace inbetween {

/// Even fog, in all of the world below a height. It has a top so that the sun and the sky can shine into it.
class Fog {
public:
    /// Distances along a ray.
    struct Stretch {
        float from;
        float to;
    };

    explicit Fog(const World& world)
        : density_(world.fog), top_(world.fogTop), forward_(world.fogGlare), colour_(world.fogColour.rgb) {}

    bool isThere() const { return density_ > 0; }
    const Vec3& colour() const { return colour_; }

    /// The share of light that comes through unscattered.
    float clearness(const RaySegment& probe) const;
    /// Where a ray is first scattered. Nothing if it gets to its end.
    std::optional<float> sampleDistance(const RaySegment& probe, float random) const;

    struct Spot {
        float distance;
        float weight; ///< The chance of being first scattered there, over the density that it was drawn with.
    };
    /// A place in the fog on a ray, if it has any. Half are drawn by their angle from `lamp` (Kulla and Fajardo 2012).
    std::optional<Spot> sampleSpot(const RaySegment& probe, const std::optional<Vec3>& lamp, float random) const;

    /// Henyey and Greenstein's function, of the cosine of the turn. It is the density of `sampleTurn` too.
    float phase(float cosine) const;
    Vec3 sampleTurn(const Vec3& direction, const Vec2& random) const;

private:
    Stretch within(const RaySegment& probe) const;

    float density_;
    float top_;
    float forward_;
    Vec3 colour_;
};

} // namespace inbetween
