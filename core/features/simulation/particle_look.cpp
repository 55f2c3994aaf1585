#include "core/features/simulation/particle_look.h"

#include "core/animation/tangents.h"
#include "core/base/parallel.h"
#include "core/math/hashed_random.h"
#include "core/math/rotation.h"

#include <algorithm>

namespace inbetween {
namespace {

/// A life curve, sampled once for all particles.
class LifeTable {
public:
    LifeTable(const Shared<Curve>& curve, float most) {
        for (std::size_t index = 0; index < values_.size(); ++index) {
            const float value = curve && !curve->keys.empty() ? sample(*curve, static_cast<double>(index) / spans) : 1;
            values_[index] = value > 0 ? std::min(value, most) : 0;
        }
    }

    float at(float share) const {
        const int span = std::min(static_cast<int>(share * spans), spans - 1);
        return std::lerp(values_[span], values_[span + 1], share * spans - static_cast<float>(span));
    }

private:
    static constexpr int spans = 64;
    std::array<float, spans + 1> values_{};
};

Quat turnOfParticle(const Particle& particle, ParticleTurn turn) {
    if (turn == ParticleTurn::Tumble) {
        HashedRandom chance(0, particle.number);
        const Vec3 axis = chance.direction();
        return Quat(Eigen::AngleAxisf(2 * pi * chance.share() + 4 * particle.age, axis));
    }
    // Models face +Z.
    return turn == ParticleTurn::Forward && !particle.velocity.isZero(1e-6F) ? lookRotation(-particle.velocity)
                                                                             : Quat::Identity();
}

} // namespace

Shared<Curve> lifeCurve(std::initializer_list<float> values) {
    Curve curve;
    for (const float value : values) {
        curve.keys.push_back(Key{
            .time = static_cast<double>(curve.keys.size()) / static_cast<double>(values.size() - 1), .value = value});
    }
    refreshTangents(curve);
    return Shared(std::move(curve));
}

Shared<Curve> ParticleLook::steady() {
    static const Shared<Curve> level = lifeCurve({1, 1});
    return level;
}

ParticleCloud ParticleLook::cloudOf(std::span<const Particle> particles, const Affine& toOwn, int cohort) const {
    const std::size_t count = particles.size();
    const LifeTable sizes(size, 100);
    const LifeTable opacities(opacity, 1);
    std::vector<Vec3> points(count);
    std::vector<Vec3> colours(count);
    ParticleCloud cloud{{},
                        {},
                        std::vector<float>(count),
                        std::vector<float>(count),
                        std::vector<Vec3>(hasStreaks() ? count : 0),
                        std::vector<Quat>(hasInstances() && instance ? count : 0),
                        glow,
                        cohort};
    parallelFor(count, 4096, [&](std::size_t index) {
        const Particle& particle = particles[index];
        const float share = std::min(particle.age / particle.life, 1.0F);
        points[index] = toOwn * particle.position;
        colours[index] = middle.rgb + std::abs(2 * share - 1) * ((share < 0.5F ? young : old).rgb - middle.rgb);
        cloud.radii[index] = std::max(particle.size / 2 * sizes.at(share), 1e-6F);
        cloud.opacities[index] = opacities.at(share);
        if (!cloud.tails.empty()) {
            cloud.tails[index] = -std::min(streak, particle.age) * particle.velocity;
        } else if (!cloud.turns.empty()) {
            cloud.turns[index] = turnOfParticle(particle, turn);
        }
    });
    cloud.points = Buffer(std::move(points));
    cloud.colours = Buffer(std::move(colours));
    return cloud;
}

Schema ParticleLook::describe() {
    using L = ParticleLook;
    return schema<L>(
        "particleLook", "Particles",
        {property<&L::shape>("shape", "Shown as", "Balls, streaks along their travel, or copies of an object")
             .oneOf({{"points", "Points"}, {"streaks", "Streaks"}, {"instances", "Instances"}}),
         property<&L::streak>("streak", "Streak", "It is as long as their travel in this time")
             .in(Unit::Seconds)
             .between(0, 1)
             .when<&L::hasStreaks>(),
         property<&L::instance>("instance", "Object", "It is copied with the meshes under it, even if it is hidden")
             .asOutput()
             .when<&L::hasInstances>(),
         property<&L::turn>("turn", "Turn", "How each copy is turned")
             .oneOf({{"tumble", "Tumble"}, {"faceTheWay", "Face the way"}, {"stayUpright", "Stay upright"}})
             .when<&L::hasInstances>(),
         property<&L::young>("young", "At birth", "The first colour of the gradient").when<&L::hasColour>(),
         property<&L::middle>("middle", "At midlife", "Its middle colour").when<&L::hasColour>(),
         property<&L::old>("old", "At death", "Its last colour").when<&L::hasColour>(),
         property<&L::glow>("glow", "Glow", "How brightly they give off their colour")
             .between(0, 1000)
             .when<&L::hasColour>(),
         property<&L::size>("size", "Size over life", "From birth, at 0, to death, at 1"),
         property<&L::opacity>("opacity", "Opacity over life", "From birth, at 0, to death, at 1")
             .when<&L::hasColour>()});
}

} // namespace inbetween
