#include "core/dynamics/elastic/rods.h"

namespace inbetween {
namespace {

/// A segment's moment of inertia, over a point's mass times its length squared. A real one's is far less, which would
/// only add waves too quick to see.
constexpr double rodInertia = 0.25;

/// By a small rotation vector in its own axes.
void turnLocally(Rods::Turn& frame, const Vec3d& turn) {
    frame *= Rods::Turn(1, turn.x() / 2, turn.y() / 2, turn.z() / 2);
    frame.coeffs() *= 1.5 - 0.5 * std::min(frame.squaredNorm(), 1.5);
}

Vec3d smallTurnOf(const Rods::Turn& turn) {
    return (turn.w() < 0 ? -2 : 2) * turn.vec();
}

} // namespace

Rods::Rods(std::vector<Vec3d> points, std::size_t each, std::span<const Turn> firstFrames)
    : pointsEach(each), masses{std::move(points)}, frames(masses.places.size()), spins(frames.size(), Vec3d::Zero()),
      restBends(frames.size(), Turn::Identity()), lengths(frames.size()) {
    masses.velocities = spins;
    for (std::size_t point = 0; point < frames.size(); ++point) {
        if (point % each == 0) {
            frames[point] = firstFrames[point / each];
            continue;
        }
        const Vec3d segment = masses.places[point] - masses.places[point - 1];
        const Turn& before = frames[point - 1];
        lengths[point] = std::max(segment.norm(), 1e-6);
        frames[point] = (turnBetween((before * Vec3d::UnitZ()).cast<float>(), (segment / lengths[point]).cast<float>())
                             .cast<double>() *
                         before)
                            .normalized();
        restBends[point] = before.conjugate() * frames[point];
    }
}

RodConstraints::RodConstraints(Rods& rods, const RodMaterial& material, const Forces& forces, const ElasticFrame& frame)
    : rods_(&rods), material_(material), forces_(&forces), step_(frame.step()), mass_(frame.mass),
      steps_(frame.ticks * frame.stepsInTick), mobility_(rods.pointsEach, 1), before_(rods.pointsEach),
      directions_(rods.pointsEach), sweep_(rods.pointsEach) {
    mobility_.front() = 0;
}

void RodConstraints::beginTick(Masses& masses, double seconds) {
    sinceTick_ = 0;
    mobility_.back() = farMount ? 0 : 1;
    mobility_.back() = load ? mass_ * load->inverseMass : mobility_.back();
    const double share = 0.5 * (1 - std::exp(-100 * material_.damping * seconds));
    for (std::size_t point = 0; point < masses.places.size(); ++point) {
        const Push push = forces_->at(masses.places[point].cast<float>());
        Vec3d& velocity = masses.velocities[point];
        if (point % rods_->pointsEach > 0) {
            velocity =
                push.advanced(velocity.cast<float>(), material_.air * (1 + push.windiness), static_cast<float>(seconds))
                    .cast<double>();
        }
        if (point % rods_->pointsEach > 1) {
            const Vec3d shift = share * (velocity - masses.velocities[point - 1]);
            velocity -= shift;
            masses.velocities[point - 1] += shift;
        }
        rods_->spins[point] *= 1 - share;
    }
}

void RodConstraints::bend(Rods::Turn& first, Rods::Turn& second, const Rods::Turn& rest, double length,
                          const Eigen::Array2d& mobility) const {
    // A joint's stiffness over a point's mass is g times the cube of `stiffness`, over the square of the length.
    const double softness =
        rodInertia * std::pow(length * length / step_, 2) / (earthGravity * std::pow(material_.stiffness, 3) + 1e-30);
    const Vec3d error = smallTurnOf(rest.conjugate() * first.conjugate() * second);
    const double across = 1 / (mobility.sum() + softness);
    const Vec3d amount =
        error.cwiseProduct(Vec3d(across, across, 1 / (mobility.sum() + softness / (material_.twist + 1e-9))));
    turnLocally(first, mobility[0] * (rest * amount));
    turnLocally(second, -mobility[1] * amount);
}

/// The lengths of a chain make a tridiagonal system, which is solved whole, so that no load stretches it.
void RodConstraints::keepLengths(std::span<Vec3d> places, std::span<const double> lengths) {
    sweep_[0] = {0, 0};
    for (std::size_t point = 1; point < places.size(); ++point) {
        const Vec3d segment = places[point] - places[point - 1];
        const double length = segment.norm() + 1e-30;
        directions_[point] = segment / length;
        // Row `point` is reduced to x + sweep[0] * (the next x) = sweep[1]. The softness is for a strand that is taut.
        const double below = point > 1 ? -mobility_[point - 1] * directions_[point].dot(directions_[point - 1]) : 0;
        sweep_[point - 1][0] *= below;
        const double pivot = 1 / (mobility_[point - 1] + mobility_[point] + 2e-3 - below * sweep_[point - 1][0]);
        sweep_[point] = {pivot, (length - lengths[point] - below * sweep_[point - 1][1]) * pivot};
    }
    double next = 0;
    for (std::size_t point = places.size() - 1; point > 0; --point) {
        next = sweep_[point][1] - sweep_[point][0] * next;
        // A pull of more than half a segment would fold the strand, and make it thrash.
        const Vec3d shift = std::clamp(next, -lengths[point] / 2, lengths[point] / 2) * directions_[point];
        places[point] -= mobility_[point] * shift;
        places[point - 1] += mobility_[point - 1] * shift;
    }
}

[[gnu::flatten]] void RodConstraints::relax(std::span<Vec3d> places) {
    const double share = static_cast<double>(++taken_) / steps_;
    const auto frameOf = [share](const Mount& mount) {
        return Rods::Turn(
            ((1 - share) * mount[0].coeffs() + std::copysign(share, mount[0].dot(mount[1])) * mount[1].coeffs())
                .normalized());
    };
    sinceTick_ += step_;
    if (load) {
        places.back() = (load->placing.place.cast<double>() + sinceTick_ * load->velocity.cast<double>()) + load->shift;
    }
    Vec3d pull = -places.back();
    const std::size_t each = rods_->pointsEach;
    for (std::size_t first = 0; first < places.size(); first += each) {
        const std::span points = places.subspan(first, each);
        const std::span frames = std::span(rods_->frames).subspan(first, each);
        const std::span lengths = std::span(rods_->lengths).subspan(first, each);
        frames[0] = frameOf(mounts[first / each]);
        for (std::size_t point = 1; point < each; ++point) {
            before_[point] = frames[point];
            turnLocally(frames[point], step_ * rods_->spins[first + point]);
            bend(frames[point - 1], frames[point], rods_->restBends[first + point], lengths[point],
                 {point > 1 ? 1 : 0, 1});
        }
        if (farMount) {
            Rods::Turn mount = frameOf(*farMount);
            bend(frames.back(), mount, Rods::Turn::Identity(), lengths.back(), {1, 0});
        }
        // A frame and its segment turn toward each other.
        for (std::size_t point = 1; point < each; ++point) {
            Vec3d aside = frames[point].conjugate() * (points[point] - points[point - 1]);
            aside.z() = 0;
            aside /= mobility_[point - 1] + mobility_[point] + 1 / rodInertia;
            const Vec3d shift = frames[point] * aside;
            points[point] -= mobility_[point] * shift;
            points[point - 1] += mobility_[point - 1] * shift;
            turnLocally(frames[point], Vec3d::UnitZ().cross(aside) / (rodInertia * lengths[point]));
            rods_->spins[first + point] = smallTurnOf(before_[point].conjugate() * frames[point]) / step_;
        }
        keepLengths(points, lengths);
    }
    if (load) {
        pull += places.back();
        load->accelerate(pull / step_, Vec3d::Zero(), step_);
    }
}

} // namespace inbetween
