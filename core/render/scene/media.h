#pragma once

#include "core/render/scene/light_sample.h"
#include "core/render/scene/ray_scene.h"
#include "core/render/shading/sampling.h"

namespace inbetween {

/// The smoke and fire of a frame. Rays march through them a cell at a time. Smoke scatters evenly in all directions.
class Media {
public:
    /// `sampleGlow` claims this density in every direction. So flames light matt surfaces by those samples, and
    /// polished ones by the rays that bounce into them.
    static constexpr float glowDensity = 3;
    static constexpr float phase = 1 / (4 * pi);

    explicit Media(const Frame& frame);

    bool isThere() const { return !volumes_.empty(); }
    bool glows() const { return !flames_.empty(); }

    /// The share of light that comes through unscattered.
    float clearness(const RaySegment& probe) const;

    struct Passage {
        Vec3 glow = Vec3::Zero(); ///< What flames send back along the whole stretch.
        float clearness = 1;
        std::optional<float> scatteredAt{}; ///< By chance, as often as it is not clear.
        Vec3 albedo = Vec3::Zero();
    };
    Passage pass(const RaySegment& probe, const Vec2& random) const;

    /// Chooses a place in the flames, by its power.
    LightSample sampleGlow(const Vec3& from, Vec2 random) const;

private:
    struct Placed {
        const Volume* volume;
        Affine toWorld;
        Affine toGrid;

        /// Calls `visit(values, distance, length)` for steps of about `cells`, until it gives false.
        template <class Visit>
        void march(const RaySegment& probe, float cells, float offset, const Visit& visit) const;
    };
    struct FlameCell {
        Vec3 place;
        Vec3 intensity;
        float side;
    };

    std::vector<Placed> volumes_;
    std::vector<FlameCell> flames_;
    DiscreteDistribution distribution_;
};

} // namespace inbetween
