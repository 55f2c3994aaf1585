#include "core/dynamics/forces.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace inbetween {
namespace {

/// Four rounded waves between -1 and 1, with a period of one.
Eigen::Array4f roundWaves(const Eigen::Array4f& phases) {
    const Eigen::Array4f held = phases.max(-1e6F).min(1e6F);
    const Eigen::Array4f within = held - held.cast<int>().cast<float>();
    const Eigen::Array4f slope = 2 * (1 - 2 * within.abs()).abs() - 1;
    return slope * (1.5F - 0.5F * slope * slope);
}

} // namespace

// It is a sum of plane waves, each of which moves things across its own direction.
Vec3 eddiesAt(const Vec3& place, double time, int seed) {
    using Four3 = Eigen::Matrix<float, 4, 3>;
    static const Four3 directions =
        (Four3() << 0.43F, 0.11F, -0.21F, -0.17F, 0.53F, 0.29F, 0.23F, -0.31F, 0.67F, -0.71F, -0.59F, -0.37F)
            .finished();
    static const Four3 swings = [] {
        Four3 across;
        for (int wave = 0; wave < 4; ++wave) {
            across.row(wave) = directions.row(wave).cross(directions.row((wave + 1) % 4)).normalized();
        }
        return across;
    }();
    const Eigen::Array4f starts = Eigen::Array4f(0.618F, 0.414F, 0.732F, 0.236F) * static_cast<float>(seed % 1000) +
                                  Eigen::Array4f(0.31F, -0.43F, 0.59F, -0.73F) * static_cast<float>(time);
    const Vec3 turned(place.y(), place.z(), place.x());
    const Vec3 large = swings.transpose() * roundWaves((directions * place).array() + starts).matrix();
    const Vec3 small = swings.transpose() * roundWaves(2.3F * (directions * turned).array() - 1.7F * starts).matrix();
    return 0.6F * large + 0.35F * Vec3(small.z(), small.x(), small.y());
}

Vec3 Push::advanced(const Vec3& velocity, float airRate, float seconds) const {
    const float rate = drag + airRate;
    const float effective = rate * seconds < 1e-4F ? seconds : (1 - std::exp(-rate * seconds)) / rate;
    return velocity + effective * (acceleration + airRate * wind - rate * velocity);
}

Push Forces::at(const Vec3& place) const {
    Push push;
    for (const auto& [settings, origin, aim] : all) {
        const Vec3 arm = place - origin;
        const float share = settings.range > 0 ? fadeOut(2 * arm.norm() / settings.range - 1) : 1;
        const float strength = share * settings.strength;
        // Pulls toward a point or a line ease off near it, where they would have no direction.
        const auto eased = [](const Vec3& way) -> Vec3 { return way / std::sqrt(way.squaredNorm() + 0.01F); };
        switch (settings.kind) {
        case ForceKind::Gravity:
            push.acceleration += strength * aim;
            break;
        case ForceKind::Wind: {
            const Vec3 upwind = arm - 0.5F * settings.speed * static_cast<float>(time) * aim;
            push.wind +=
                share * settings.speed * (aim + settings.gusts * eddiesAt(upwind / settings.size, time, settings.seed));
            push.windiness = std::min(push.windiness + share, 1.0F);
            break;
        }
        case ForceKind::Drag:
            push.drag += share * settings.drag;
            break;
        case ForceKind::Turbulence:
            push.acceleration += strength * eddiesAt(arm / settings.size, time, settings.seed);
            break;
        case ForceKind::Vortex: {
            const Vec3 out = eased(arm - aim * aim.dot(arm));
            push.acceleration += strength * aim.cross(out) - std::abs(strength) * out;
            break;
        }
        case ForceKind::Attractor:
            push.acceleration -= strength * eased(arm);
            break;
        }
    }
    return push;
}

} // namespace inbetween
