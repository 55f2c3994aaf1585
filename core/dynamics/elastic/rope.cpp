#include "core/dynamics/elastic/rope.h"

#include "core/math/affine.h"

namespace inbetween {
namespace {

Rods::Turn turnOfHolder(const Affine& world) {
    const Trs placed = decompose(world);
    requireTame(placed.translation + placed.rotation.vec());
    return placed.rotation.cast<double>().normalized();
}

/// Points at equal steps along the circular arc of a length. It is straight if that is too short to sag.
std::vector<Vec3d> saggingArc(const Vec3d& from, const Vec3d& to, double length, int segments) {
    const double chord = (to - from).norm();
    const Vec3d along = chord > 1e-9 ? Vec3d((to - from) / chord) : Vec3d::UnitX();
    const Vec3d level = along * along.y() - Vec3d::UnitY();
    const Vec3d down = level.norm() > 1e-3 ? level.normalized() : along.unitOrthogonal();
    // Half of the angle that it turns through, by bisection.
    double half = pi / 2;
    for (int round = 2; round < 40; ++round) {
        const double reach = length * std::sin(half) / (segments * std::sin(half / segments));
        half += (reach > chord ? pi : -pi) / std::exp2(round);
    }
    std::vector<Vec3d> points{from};
    for (int segment = 0; segment < segments; ++segment) {
        const double angle = half * (1 - (2.0 * segment + 1) / segments);
        points.emplace_back(points.back() +
                            std::max(length, chord) / segments * (std::cos(angle) * along + std::sin(angle) * down));
    }
    return points;
}

class RopeStepper final : public FrameStepper {
public:
    RopeStepper(RopeSolver& rope, const RopeSolver::SolverInput& from, const RopeSolver::SolverInput& to,
                ElasticFrame frame)
        : rope_(&rope), from_(&from), to_(&to), frame_(std::move(frame)), riders_(ridersOn(rope.rods.pointsEach)),
          constraints_(rope.rods, from.settings, from.environment.forces, frame_) {
        constraints_.mounts = {mountOf(from.start, to.start, 0)};
        // Places between its points keep thin things from slipping through.
        const auto last = static_cast<Index>(riders_.size() - 1);
        const int parts = stepsWithin(rope.rods.lengths.back(), 2 * from.settings.radius, 4);
        for (Index point = 0; point < last; ++point) {
            for (int part = 1; part < parts; ++part) {
                const double share = static_cast<double>(part) / parts;
                riders_.push_back({{point, point + 1, point, point}, {1 - share, share, 0, 0}});
            }
        }
        frame_.skin = riders_;
        rope.rods.masses.twins.resize(std::min(rope.rods.masses.twins.size(), riders_.size()));
    }

    void tick(int index, const Obstacles& obstacles) override {
        const auto load = std::ranges::find(obstacles.bodies(), from_->endId, &FreeBody::id);
        constraints_.load = load == obstacles.bodies().end() ? nullptr : &*load;
        frame_.ties = {tieOf(0, from_->start, to_->start)};
        if (from_->end && to_->end && from_->endId == 0) {
            frame_.ties.push_back(tieOf(rope_->rods.pointsEach - 1, *from_->end, *to_->end));
            constraints_.farMount = mountOf(*from_->end, *to_->end, 1);
        }
        frame_.tick(index, rope_->rods.masses, constraints_, obstacles);
    }

    std::uint32_t ignoredBody() const override { return from_->endId; }

private:
    RodConstraints::Mount mountOf(const Affine& from, const Affine& to, std::size_t end) const {
        return {turnOfHolder(from) * rope_->grips.at(end), turnOfHolder(to) * rope_->grips.at(end)};
    }
    ElasticFrame::Tie tieOf(std::size_t point, const Affine& from, const Affine& to) const {
        return {riders_[point], from.translation().cast<double>(), to.translation().cast<double>(), 1};
    }

    RopeSolver* rope_;
    const RopeSolver::SolverInput* from_;
    const RopeSolver::SolverInput* to_;
    ElasticFrame frame_;
    std::vector<EmbeddedPoint> riders_;
    RodConstraints constraints_;
};

} // namespace

RopeSolver RopeSolver::start(const SolverInput& input) {
    const RopeSettings& settings = input.settings;
    const Rods::Turn holder = turnOfHolder(input.start);
    const Rods::Turn farHolder = turnOfHolder(input.end.value_or(input.start));
    const Vec3d first = input.start.translation().cast<double>();
    const Vec3d last = input.end ? Vec3d(input.end->translation().cast<double>())
                                 : Vec3d(first + settings.length * (holder * Vec3d::UnitX()));
    std::vector<Vec3d> points = saggingArc(first, last, settings.length, settings.segments);
    const Rods::Turn frame =
        turnBetween(Vec3::UnitZ(), (points[1] - points[0]).normalized().cast<float>()).cast<double>();
    Rods rods(std::move(points), settings.segments + 1, {&frame, 1});
    std::ranges::fill(rods.restBends, Rods::Turn::Identity());
    const std::array<Rods::Turn, 2> grips{holder.conjugate() * frame, farHolder.conjugate() * rods.frames.back()};
    return {std::move(rods), grips};
}

std::unique_ptr<FrameStepper> RopeSolver::begin(const SolverInput& from, const SolverInput& to, float seconds,
                                                int ticks) {
    const RopeSettings& settings = from.settings;
    ElasticFrame frame(seconds, ticks, 1e-4, 400);
    frame.radius = settings.radius;
    frame.friction = settings.friction;
    frame.mass = settings.weight * rods.lengths.back();
    return std::make_unique<RopeStepper>(*this, from, to, std::move(frame));
}

} // namespace inbetween
