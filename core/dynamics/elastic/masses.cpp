#include "core/dynamics/elastic/masses.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/math/affine.h"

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
    Vec3d velocity = touch.velocity.cast<double>();
    double depth = frame.radius - normal.dot(place - touch.point.cast<double>() + early * velocity);
    if (touch.body) {
        depth += normal.dot(touch.body->shiftAt(touch.point));
        velocity += touch.body->kickAt(touch.point);
    }
    if (depth <= 0) {
        return std::nullopt;
    }
    const Vec3d travel = place - rider.in(before)-frame.step() * velocity;
    const double lift = std::clamp(mostRecovery * frame.step() - normal.dot(travel), 0.0, depth);
    const Vec3d slide = travel - normal * normal.dot(travel);
    const double grip = std::sqrt(frame.friction * touch.surface.friction) * lift;
    const Vec3d shift = lift * normal - std::min(grip / (slide.norm() + 1e-30), 1.0) * slide;
    const double share = touch.body ? touch.body->exchange(touch.point, shift / frame.step(),
                                                           frame.mass / rider.weights.squaredNorm(), frame.step())
                                    : 1;
    return share * shift;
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

void Masses::carry(const Affine& from, const Affine& to, float seconds) {
    const Eigen::Affine3d carried = (to * safeInverse(from)).cast<double>();
    std::vector<Vec3d> targets(places.size());
    std::ranges::transform(places, targets.begin(), [&](const Vec3d& place) -> Vec3d { return carried * place; });
    lead(targets, seconds);
}

void Masses::accelerate(const Forces& forces, double seconds) {
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Push push = forces.at(places[index].cast<float>());
        velocities[index] =
            push.advanced(velocities[index].cast<float>(), 0.3F * push.windiness, static_cast<float>(seconds))
                .cast<double>();
    }
}

void Masses::dampWobble(double share) {
    const auto count = static_cast<Eigen::Index>(places.size());
    const auto points = Eigen::Matrix3Xd::Map(places.front().data(), 3, count);
    auto speeds = Eigen::Matrix3Xd::Map(velocities.front().data(), 3, count);
    const Vec3d centre = points.rowwise().mean();
    const Vec3d drift = speeds.rowwise().mean();
    Vec3d momentum = Vec3d::Zero();
    Eigen::Matrix3d inertia = 1e-12 * Eigen::Matrix3d::Identity();
    for (Eigen::Index node = 0; node < count; ++node) {
        const Vec3d arm = points.col(node) - centre;
        momentum += arm.cross(speeds.col(node) - drift);
        inertia += arm.squaredNorm() * Eigen::Matrix3d::Identity() - arm * arm.transpose();
    }
    const Vec3d spin = inertia.inverse() * momentum;
    for (Eigen::Index node = 0; node < count; ++node) {
        speeds.col(node) += share * (drift + spin.cross(points.col(node) - centre) - speeds.col(node));
    }
}

ElasticFrame::ElasticFrame(float duration, int tickCount, double longestStep, int mostSteps)
    : seconds(duration), ticks(tickCount),
      stepsInTick(stepsWithin(seconds / ticks, longestStep, std::max(mostSteps / ticks, 1))) {}

[[gnu::flatten]] void ElasticFrame::tick(int ticked, Masses& masses, Elastic& elastic, const Obstacles& obstacles) {
    std::vector<Vec3d>& places = masses.places;
    for (std::size_t index = masses.twins.size(); index < skin.size(); ++index) {
        masses.twins.emplace_back(skin[index].in(places).cast<float>());
    }
    const bool mayKeepTouches = touches.size() == skin.size() && obstacles.areStill();
    touches.resize(skin.size());
    const double length = seconds / ticks;
    // Leapfrog integration: an impulse covers half of the tick on each side, which makes a free fall exact.
    elastic.beginTick(masses, std::exchange(masses.areFree, true) ? length : length / 2);
    const auto start = static_cast<float>(ticked * length);
    const auto end = static_cast<float>((ticked + 1) * length);
    parallelFor(skin.size(), 256, [&](std::size_t index) {
        const Vec3 travel = (length * skin[index].in(masses.velocities)).cast<float>();
        Vec3 ahead = skin[index].in(places).cast<float>() + travel;
        requireTame(ahead);
        if (mayKeepTouches && (ahead - masses.twins[index]).norm() < radius / 4) {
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
    std::vector<Vec3d> before(places.size());
    for (int stepped = 1; stepped <= stepsInTick; ++stepped) {
        const double early = (stepsInTick - stepped) * step();
        flat(before) = flat(places);
        flat(places) += step() * flat(masses.velocities);
        std::ranges::for_each(obstacles.bodies(), [this](FreeBody& body) { body.drift(step()); });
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
                if (const std::optional<Vec3d> shift = contactShift(*this, touch, skin[index], before, places, early)) {
                    shiftRider(skin[index], places, *shift);
                }
            }
        }
        flat(masses.velocities) = (1 / step()) * (flat(places) - flat(before));
    }
    std::ranges::for_each(places, [](const Vec3d& place) { requireTame(place.cast<float>()); });
}

std::vector<EmbeddedPoint> ridersOn(std::size_t count) {
    std::vector<EmbeddedPoint> riders(count);
    for (Index index = 0; index < count; ++index) {
        riders[index].masses.fill(index);
    }
    return riders;
}

std::array<std::vector<Vec3>, 2> targetsOf(const ElasticInput& from, const ElasticInput& to, std::size_t count) {
    std::array targets{from.shape.points(), to.shape.points()};
    if (targets[0].size() != count || targets[1].size() != count) {
        throw Error("The number of the mesh's points changes here, so it cannot be simulated further.");
    }
    return targets;
}

} // namespace inbetween
