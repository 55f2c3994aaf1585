#include "core/dynamics/flocking.h"

#include "core/base/parallel.h"
#include "core/geometry/neighbour_grid.h"

#include <algorithm>

namespace inbetween {
namespace {

/// With more, a dense flock would cost the square of its size.
constexpr float mostFlockmates = 24;

/// Along the route, and the more toward it the further away it is.
Vec3 wayAlong(std::span<const Vec3> route, const Vec3& place, float sight) {
    Vec3 nearest = route.front();
    Vec3 forward = Vec3::Zero();
    for (std::size_t next = 1; next < route.size(); ++next) {
        const Vec3 leg = route[next] - route[next - 1];
        const float share = std::clamp((place - route[next - 1]).dot(leg) / (leg.squaredNorm() + 1e-12F), 0.0F, 1.0F);
        if (const Vec3 point = route[next - 1] + share * leg;
            !leg.isZero() && (point - place).squaredNorm() <= (nearest - place).squaredNorm()) {
            nearest = point;
            forward = leg.normalized();
        }
    }
    return (forward + (nearest - place) / (2 * sight)).normalized();
}

} // namespace

std::vector<Vec3> Flocking::steered(std::span<const Vec3> positions, std::span<const Vec3> velocities,
                                    float seconds) const {
    const NeighbourGrid grid(positions, settings.sight);
    std::vector<Vec3> result(positions.size());
    parallelFor(positions.size(), 128, [&](std::size_t own) {
        Vec3 away = Vec3::Zero();
        Vec3 heading = Vec3::Zero();
        Vec3 inward = Vec3::Zero();
        float seen = 0;
        grid.forEachNear(positions[own], [&](Index other) {
            if (other != own) {
                const Vec3 arm = (positions[other] - positions[own]) / settings.sight;
                away -= fadeOut(2 * arm.norm()) * arm.normalized();
                heading += velocities[other] - velocities[own];
                inward += arm;
                seen += 1;
            }
            return seen < mostFlockmates;
        });
        seen = std::max(seen, 1.0F);
        Vec3 turn = 2 * settings.speed * (settings.separate * away + settings.cohere * inward / seen) +
                    2 * settings.align * heading / seen;
        if (!route.empty()) {
            turn +=
                settings.follow * (settings.speed * wayAlong(route, positions[own], settings.sight) - velocities[own]);
        }
        const Vec3 velocity = velocities[own] + std::min(seconds, 0.1F) * turn;
        result[own] = velocity + std::min(4 * seconds, 1.0F) * (settings.speed * velocity.normalized() - velocity);
    });
    return result;
}

} // namespace inbetween
