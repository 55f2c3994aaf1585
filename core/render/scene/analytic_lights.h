#pragma once

#include "core/features/scene/light.h"
#include "core/render/scene/light_sample.h"
#include "core/render/scene/ray_scene.h"

#include <optional>
#include <vector>

namespace inbetween {

/// Points, spots, suns and panels. They light surfaces and show in reflections, but hide nothing. Many are clustered in
/// a light tree (Conty and Kulla 2018), so that the cost of a ray grows with the logarithm of their number.
class AnalyticLights {
public:
    /// The lights at each of a shot's moments. One that a later moment lacks is dark then.
    explicit AnalyticLights(std::span<const std::vector<PlacedLight>> moments);

    bool empty() const { return lamps_.empty(); }
    std::size_t size() const { return lamps_.size(); }
    /// The light of one, as if it had no size.
    LightSample fromMiddle(std::size_t lamp, const Vec3& at, float time) const;
    /// Where one that is drawn evenly is. Nothing for a sun.
    std::optional<Vec3> placeOfOne(float random) const;
    /// Chooses one, by how much it may give.
    std::optional<LightSample> sample(const Vec3& at, float time, Vec2 random) const;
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
        LightSample sample(const Vec3& at, const Vec2& random) const;

        Vec3 power;
        Vec2 cone; ///< A spot's inner and outer cosines.
        float sunSine;
    };

    /// One lamp, or a cluster of the nodes that follow `firstChild`. Suns are children of the root.
    struct Node {
        std::uint32_t lamp = 0;
        std::uint32_t parent = 0;
        std::uint32_t firstChild = 0;
        std::uint32_t children = 0;
        Box bounds{}; ///< At all times.
        float power = 0;
    };

    /// Calls `use` with a lamp as it is at a time.
    template <class Use>
    auto withLamp(std::size_t lamp, float time, Use&& use) const {
        return moving_[lamp].empty() ? use(lamps_[lamp]) : use(blended(moving_[lamp], time));
    }
    static Lamp blended(std::span<const Lamp> moments, float time);
    Node leafOf(std::uint32_t lamp) const;
    /// Makes the children of a node from some leaves, which it may reorder, and from others that are not clustered.
    void cluster(std::uint32_t parent, std::span<Node> leaves, std::span<const Node> loose = {});
    float promiseOf(const Node& node, const Vec3& at, float time) const;
    /// With which `sample` chooses a node.
    float chanceOf(std::uint32_t node, const Vec3& at, float time) const;
    Vec3 alongWithin(const Node& parent, const RaySegment& probe, float density) const;

    std::vector<Lamp> lamps_;
    std::vector<std::vector<Lamp>> moving_; ///< For each lamp its moments, or none if it does not change.
    std::vector<Node> nodes_{1};
};

} // namespace inbetween
