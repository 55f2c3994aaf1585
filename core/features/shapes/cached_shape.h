#pragma once

#include "core/features/framework/building.h"
#include "core/math/affine.h"

namespace inbetween {

/// Plays geometry that another program has recorded. Points move in straight lines between samples with the same faces.
struct CachedShape {
    static constexpr Presentation presentation{.icon = "clip"};
    static constexpr bool changesByItself = true;

    Shared<GeometryCache> cache{};
    float delay = 0; ///< Seconds.
    float speed = 1;
    bool loops = false;
    float glow = 0;

    bool hasParticles() const { return cache && !cache->samples.front().mesh; }

    Built build(const BuildContext& context) const {
        if (!cache) {
            return {Mesh()};
        }
        const std::vector<CacheSample>& samples = cache->samples;
        double time = samples.size() > 1 ? (context.query.time() - delay) * speed : 0;
        if (const double length = samples.back().time - samples.front().time; loops && length > 0) {
            time -= length * std::floor((time - samples.front().time) / length);
        }
        const auto next =
            std::ranges::upper_bound(samples.begin() + 1, samples.end(), time + sameTime, {}, &CacheSample::time);
        const CacheSample& now = next[-1];
        if (!now.mesh) {
            return {Shared(ParticleCloud{now.points,
                                         now.colours,
                                         now.radii.copy(),
                                         now.opacities.copy(),
                                         now.tails.copy(),
                                         {},
                                         glow,
                                         static_cast<int>(next - samples.begin())})};
        }
        const bool isBetween = next != samples.end() && time > now.time + sameTime && next->mesh == now.mesh &&
                               next->placings.size() == now.placings.size();
        const auto share = static_cast<float>(isBetween ? (time - now.time) / (next->time - now.time) : 0);
        const Shared<Mesh> mesh = meshBetween(now, isBetween ? *next : now, share);
        if (!cache->isInstanced) {
            return {mesh};
        }
        std::vector<Affine> placings = now.placings.copy();
        for (std::size_t copy = 0; isBetween && copy < placings.size(); ++copy) {
            placings[copy] = mixed(placings[copy], next->placings[copy], share, Vec3::Zero());
        }
        return {Shared(InstancedMesh{mesh, boundsOf(mesh->points), std::move(placings)})};
    }

    static Shared<Mesh> meshBetween(const CacheSample& from, const CacheSample& to, float share) {
        if (from.points.empty() && to.points.empty()) {
            return from.mesh;
        }
        std::vector<Vec3> points = (from.points.empty() ? from.mesh->points : from.points).copy();
        const Buffer<Vec3>& later = to.points.empty() ? to.mesh->points : to.points;
        for (std::size_t point = 0; share > 0 && point < points.size(); ++point) {
            points[point] += share * (later[point] - points[point]);
        }
        return Shared(withPoints(*from.mesh, std::move(points)));
    }

    static Schema describe() {
        using C = CachedShape;
        return schema<C>(
            "cache", "Cache",
            {property<&C::cache>("samples", "Samples", "The recorded geometry").unlisted(),
             property<&C::delay>("delay", "Delay", "How much later it plays than it was recorded").in(Unit::Seconds),
             property<&C::speed>("speed", "Speed", "1 is as it was recorded").between(-100, 100),
             property<&C::loops>("loop", "Repeats", "Whether it starts again at its end"),
             property<&C::glow>("glow", "Glow", "How brightly they give off their colour")
                 .between(0, 1000)
                 .when<&C::hasParticles>()});
    }
};

} // namespace inbetween
