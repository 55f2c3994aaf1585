#include "core/dynamics/masses.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inbetween {
namespace {

/// The greatest speed of depenetration, in metres a second, so that a point inside a barrier is not shot out.
constexpr double mostRecovery = 1.5;

auto flat(std::vector<Vec3d>& vectors) {
    return Eigen::VectorXd::Map(vectors.front().data(), 3 * std::ssize(vectors));
}

void shiftRider(const EmbeddedPoint& rider, std::span<Vec3d> places, const Vec3d& shift) {
    const Vec3d scaled = shift / rider.weights.squaredNorm();
    for (int corner = 0; corner < 4; ++corner) {
        places[rider.masses[corner]] += rider.weights[corner] * scaled;
    }
}

/// The move that keeps a place outside a plane, with Coulomb's friction. `early` is how long before the plane's own
/// time the step ends.
[[gnu::flatten]] std::optional<Vec3d> contactShift(const ElasticFrame& frame, const ContactPlane& touch,
                                                   const EmbeddedPoint& rider, std::span<const Vec3d> before,
                                                   std::span<const Vec3d> places, double early) {
    const Vec3d place = rider.in(places);
    const Vec3d normal = touch.normal.cast<double>();
    const Vec3d velocity = touch.velocity.cast<double>();
    const double depth = frame.radius - normal.dot(place - touch.point.cast<double>() + early * velocity);
    if (depth <= 0) {
        return std::nullopt;
    }
    const Vec3d travel = place - rider.in(before)-frame.step() * velocity;
    const double lift = std::clamp(mostRecovery * frame.step() - normal.dot(travel), 0.0, depth);
    const Vec3d slide = travel - normal * normal.dot(travel);
    const double grip = std::sqrt(frame.friction * touch.surface.friction) * lift;
    return lift * normal - std::min(grip / (slide.norm() + 1e-30), 1.0) * slide;
}

/// The share of the way to its target that a pin takes its place in one step. It is a spring of 8 Hz at half strength.
double pinShare(float pin, double step) {
    const double turn = 2 * pi * 8 * step * pin / (1 - std::min(pin, heldFast));
    return pin >= heldFast ? 1 : turn * turn / (1 + turn * turn);
}

} // namespace

void Masses::lead(std::span<const Vec3d> targets, float seconds) {
    for (std::size_t index = 0; index < places.size(); ++index) {
        velocities[index] = (targets[index] - places[index]) / seconds;
        places[index] = targets[index];
    }
    twins.clear();
    areFree = false;
}

ElasticFrame::ElasticFrame(float duration, double longestStep, int mostSteps)
    : seconds(duration), ticks(stepsWithin(duration, 1.0 / 192, 32)),
      stepsInTick(stepsWithin(seconds / ticks, longestStep, std::max(mostSteps / ticks, 1))) {}

[[gnu::flatten]] void ElasticFrame::run(Masses& masses, Elastic& elastic, const Obstacles& obstacles) const {
    std::vector<Vec3d>& places = masses.places;
    for (std::size_t index = masses.twins.size(); index < skin.size(); ++index) {
        masses.twins.emplace_back(skin[index].in(places).cast<float>());
    }
    const double tick = seconds / ticks;
    std::vector<ContactPlanes> touches(skin.size());
    std::vector<Vec3d> before(places.size());
    for (int ticked = 0; ticked < ticks; ++ticked) {
        // Leapfrog integration: an impulse covers half of the tick on each side, which makes a free fall exact.
        elastic.beginTick(masses, std::exchange(masses.areFree, true) ? tick : tick / 2);
        const auto start = static_cast<float>(ticked * tick);
        const auto end = static_cast<float>((ticked + 1) * tick);
        parallelFor(skin.size(), 256, [&](std::size_t index) {
            const Vec3 travel = (tick * skin[index].in(masses.velocities)).cast<float>();
            Vec3 ahead = skin[index].in(places).cast<float>() + travel;
            requireTame(ahead);
            if (ticked > 0 && obstacles.areStill() && (ahead - masses.twins[index]).norm() < radius / 4) {
                return;
            }
            obstacles.sweep(masses.twins[index], ahead, radius / 2, start, end);
            masses.twins[index] = ahead;
            touches[index] = obstacles.around(ahead, 2 * radius + 0.25F * travel.norm(), end);
        });
        std::vector<Index> touching;
        for (Index index = 0; index < skin.size(); ++index) {
            if (touches[index].count > 0) {
                touching.push_back(index);
            }
        }
        for (int stepped = 1; stepped <= stepsInTick; ++stepped) {
            const double early = (stepsInTick - stepped) * step();
            flat(before) = flat(places);
            flat(places) += step() * flat(masses.velocities);
            const auto pull = [&](const Tie& tie) {
                const Vec3d target = tie.from + (end - early) / seconds * (tie.to - tie.from);
                const double share = pinShare(tie.pin, step());
                const Vec3d lag = step() / seconds * (tie.to - tie.from) - (tie.rider.in(places)-tie.rider.in(before));
                const double damping = std::min(0.5 * std::sqrt(share), 1 - share);
                shiftRider(tie.rider, places, share * (target - tie.rider.in(places)) + damping * lag);
            };
            std::ranges::for_each(ties, pull);
            elastic.relax(places);
            for (const Index index : touching) {
                for (const ContactPlane& touch : touches[index]) {
                    if (const std::optional<Vec3d> shift =
                            contactShift(*this, touch, skin[index], before, places, early)) {
                        shiftRider(skin[index], places, *shift);
                    }
                }
            }
            flat(masses.velocities) = (1 / step()) * (flat(places) - flat(before));
        }
    }
    std::ranges::for_each(places, [](const Vec3d& place) { requireTame(place.cast<float>()); });
}

std::array<std::vector<Vec3>, 2> targetsOf(const ElasticInput& from, const ElasticInput& to, std::size_t count) {
    std::array targets{from.shape.points(), to.shape.points()};
    if (targets[0].size() != count || targets[1].size() != count) {
        throw Error("The number of the mesh's points changes here, so it cannot be simulated further.");
    }
    return targets;
}

} // namespace inbetween
