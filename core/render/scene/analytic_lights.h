#pragma once

#include "core/features/scene/light.h"
#include "core/render/scene/light_sample.h"
#include "core/render/scene/ray_scene.h"

#include <optional>
#include <vector>

namespace inbetween {

/// Points, spots, suns and panels. They light surfaces and show in reflections, but hide nothing.
class AnalyticLights {
public:
    explicit AnalyticLights(std::span<const PlacedLight> lights);

    bool empty() const { return lamps_.empty(); }
    std::size_t size() const { return lamps_.size(); }
    /// The light of one, as if it had no size.
    LightSample fromMiddle(std::size_t lamp, const Vec3& at) const;
    /// Where one that is drawn evenly is. Nothing for a sun.
    std::optional<Vec3> placeOfOne(float random) const;
    /// Chooses one, by how much it may give.
    std::optional<LightSample> sample(const Vec3& at, Vec2 random) const;
    /// What a bounced ray meets, weighed against `sample` by the density that the ray was drawn with.
    Vec3 along(const RaySegment& probe, float density) const;

private:
    struct Lamp : PlacedLight {
        explicit Lamp(const PlacedLight& placed);

        /// The share of its intensity that reaches a surface which faces it.
        float falloff(const Vec3& at) const;
        float promise(const Vec3& at) const { return falloff(at) * power.sum(); }
        /// One minus the cosine of the angle from its middle to its rim.
        float openingAt(float distance) const;
        /// For a direction that meets it.
        LightSample from(const Vec3& at, const Vec3& way, float distance) const;
        std::optional<float> distanceAlong(const Ray& ray) const;

        Vec3 power;
        Vec2 cone; ///< A spot's inner and outer cosines.
        float sunSine;
    };

    std::vector<Lamp> lamps_;
};

} // namespace inbetween
