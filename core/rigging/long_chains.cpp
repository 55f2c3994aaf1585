#include "core/rigging/long_chains.h"

#include "core/math/lanes.h"

#include <Eigen/Cholesky>

#include <ranges>

namespace inbetween {
namespace {

constexpr int mostRounds = 200;
constexpr float closeEnough = 5e-5F; // A fraction of the chain's length.

/// This much outweighs the curvature that the Jacobian leaves out, so a straining chain cannot shake.
float dampingFor(std::span<const Link> chain, float error, float length) {
    return (0.05F + 0.03F * static_cast<float>(chain.size())) * error * length;
}

/// Rows 0 to 2 are the end's place, and any others its rotation, times a length.
template <int Rows>
class DampedSolver {
    using Error = Eigen::Matrix<float, Rows, 1>;

public:
    DampedSolver(std::span<Link> chain, const Goal& goal)
        : chain_(chain), goal_(&goal), length_(lengthOf(chain)), placings_(chain.size()), freedom_(chain.size(), 1) {}

    [[gnu::flatten]] bool improve() {
        Placing end;
        std::ranges::transform(chain_, placings_.begin(), [&](const Link& link) { return end = end.next(link); });
        Error error;
        error.template head<3>() = goal_->place - end.place;
        if constexpr (Rows == 6) {
            error.template tail<3>() =
                lever() * rotationVector(goal_->rotation.value_or(end.rotation) * end.rotation.conjugate());
        }
        if (error.norm() <= closeEnough * length_) {
            return false;
        }
        const float damping = dampingFor(chain_, error.norm(), length_);
        Eigen::Matrix<float, Rows, Rows> normal = damping * Eigen::Matrix<float, Rows, Rows>::Identity();
        for (std::size_t index = 0; index < chain_.size(); ++index) {
            addReach(index, normal);
        }
        const Error pull = normal.llt().solve(error);
        for (std::size_t index = 0; index < chain_.size(); ++index) {
            turn(index, weightOf(index) * (isPlain(index) ? armOf(index).cross(pull.template head<3>())
                                                          : Vec3(columnsOf(index).transpose() * pull)));
        }
        return true;
    }

private:
    float lever() const { return length_ / 3; }
    float weightOf(std::size_t index) const { return freedom_[index] * (1 - chain_[index].stiffness); }

    Vec3 armOf(std::size_t index) const { return placings_.back().place - placings_[index].place; }
    /// If so, its Jacobian columns are just cross products with its arm.
    bool isPlain(std::size_t index) const { return Rows == 3 && chain_[index].limit.kind != LimitKind::Hinge; }

    /// Adds a link's columns times their transpose, to the lower triangle at least.
    void addReach(std::size_t index, Eigen::Matrix<float, Rows, Rows>& normal) const {
        if (isPlain(index)) {
            const Vec3 arm = armOf(index);
            const Vec3 weighted = weightOf(index) * arm;
            normal(0, 0) += weighted.y() * arm.y() + weighted.z() * arm.z();
            normal(1, 1) += weighted.x() * arm.x() + weighted.z() * arm.z();
            normal(2, 2) += weighted.x() * arm.x() + weighted.y() * arm.y();
            normal(1, 0) -= weighted.y() * arm.x();
            normal(2, 0) -= weighted.z() * arm.x();
            normal(2, 1) -= weighted.z() * arm.y();
        } else {
            const Eigen::Matrix<float, Rows, 3> columns = columnsOf(index);
            normal.noalias() += weightOf(index) * columns * columns.transpose();
        }
    }

    /// The Jacobian's columns for turning one link about each axis of the world.
    Eigen::Matrix<float, Rows, 3> columnsOf(std::size_t index) const {
        const Vec3 arm = armOf(index);
        Eigen::Matrix<float, Rows, 3> columns;
        columns.template topRows<3>() << 0, arm.z(), -arm.y(), -arm.z(), 0, arm.x(), arm.y(), -arm.x(), 0;
        if constexpr (Rows == 6) {
            columns.template bottomRows<3>() = lever() * Mat3::Identity();
        }
        if (chain_[index].limit.kind == LimitKind::Hinge) {
            const Vec3 pin = placings_[index].rotation * chain_[index].limit.axis;
            columns *= pin * pin.transpose();
        }
        return columns;
    }

    /// A link that its limit stops gets a lower weight, so that the others take up the motion.
    void turn(std::size_t index, const Vec3& step) {
        Link& link = chain_[index];
        const Vec3 half = placings_[index].rotation.conjugate() * step / 2;
        const Quat wanted = (link.turn * Quat(1, half.x(), half.y(), half.z())).normalized();
        link.turn = wanted;
        if (link.limit.kind != LimitKind::Free) {
            link.turn = link.limit(wanted);
            const bool held = link.turn.angularDistance(wanted) > half.norm() + 1e-6F;
            freedom_[index] = std::clamp(freedom_[index] * (held ? 0.5F : 2), 0.01F, 1.0F);
        }
    }

    std::span<Link> chain_;
    const Goal* goal_;
    float length_;
    std::vector<Placing> placings_;
    std::vector<float> freedom_;
};

/// The same rounds for a chain with no limits. Each link's turn since the start is kept in the world, where a round
/// needs only its bone, and the links are set once at the end.
[[gnu::flatten]] void solveFreeChain(std::span<Link> chain, const Vec3& goal) {
    struct Bone {
        Quat turn;  ///< Since the start.
        Four first; ///< As it was then.
        Four now;
        Four arm; ///< From its link to the chain's end.
        float weight;
    };
    const std::vector<Placing> placings = placingsOf(chain);
    std::vector<Bone> bones(chain.size() - 1);
    for (std::size_t index = 0; index < bones.size(); ++index) {
        const Four bone = loadThree(placings[index + 1].place.data()) - loadThree(placings[index].place.data());
        bones[index] = Bone{Quat::Identity(), bone, bone, Four{}, 1 - chain[index].stiffness};
    }
    const float length = lengthOf(chain);
    for (int round = 0; round < mostRounds; ++round) {
        Four arm{};
        Four squares{};
        Four products{}; // xy, yz and zx.
        for (auto& bone : std::views::reverse(bones)) {
            bone.arm = arm += bone.now;
            squares += bone.weight * arm * arm;
            products += bone.weight * arm * __builtin_shufflevector(arm, arm, 1, 2, 0, 3);
        }
        const Vec3 error = goal - placings.front().place - Vec3(arm[0], arm[1], arm[2]);
        if (error.norm() <= closeEnough * length) {
            break;
        }
        const float trace = squares[0] + squares[1] + squares[2] + dampingFor(chain, error.norm(), length);
        const Mat3 normal{{trace - squares[0], -products[0], -products[2]},
                          {-products[0], trace - squares[1], -products[1]},
                          {-products[2], -products[1], trace - squares[2]}};
        const Vec3 pull = (normal / trace).inverse() * (error / (2 * trace));
        Quat carried = Quat::Identity();
        for (Bone& bone : bones) {
            const Four half = crossOf(bone.weight * bone.arm, loadThree(pull.data())) + Four{0, 0, 0, 1};
            carried *= Quat(half[3], half[0], half[1], half[2]);
            bone.turn = (carried * bone.turn).normalized();
            const Four axis = loadThree(bone.turn.coeffs().data());
            const Four twice = 2 * crossOf(axis, bone.first);
            bone.now = bone.first + bone.turn.w() * twice + crossOf(axis, twice);
        }
    }
    for (std::size_t index = 0; index < bones.size(); ++index) {
        const Quat before = index > 0 ? bones[index - 1].turn * placings[index - 1].rotation : Quat::Identity();
        chain[index].turn =
            ((before * chain[index].base).conjugate() * bones[index].turn * placings[index].rotation).normalized();
    }
}

template <int Rows>
void solveByJacobian(std::span<Link> chain, const Goal& goal) {
    DampedSolver<Rows> solver(chain, goal);
    for (int round = 0; round < mostRounds && solver.improve(); ++round) {
    }
}

void reachBothWays(std::span<Link> chain, const Vec3& goal) {
    std::vector<Vec3> places(chain.size());
    std::ranges::transform(placingsOf(chain), places.begin(), &Placing::place);
    places.back() = goal;
    for (std::size_t index = chain.size() - 1; index > 0; --index) {
        places[index - 1] =
            places[index] + chain[index].offset.norm() * (places[index - 1] - places[index]).normalized();
    }
    aimLinks(chain, places);
}

void descendOnce(std::span<Link> chain, const Vec3& goal) {
    constexpr float largestStep = 0.25F; // Radians. Small steps spread the bend along the chain.
    const std::vector<Placing> placings = placingsOf(chain);
    Vec3 end = placings.back().place;
    for (std::size_t index = chain.size() - 1; index-- > 0;) {
        Link& link = chain[index];
        const auto& [place, rotation] = placings[index];
        const Placing before = index > 0 ? placings[index - 1] : Placing();
        const Vec3 swing = (1 - link.stiffness) * rotationVector(swingOf(link, rotation, end - place, goal - place));
        orientLink(link, before,
                   fromRotationVector(swing * (largestStep / std::max(swing.norm(), largestStep))) * rotation);
        end = place + before.next(link).rotation * (rotation.conjugate() * (end - place));
    }
}

/// A straight chain that points at its goal is singular, so it is given a slight bend.
void kinkIfInLine(std::span<Link> chain, const Vec3& goal) {
    const std::vector<Placing> placings = placingsOf(chain);
    const Vec3 along = (placings.back().place - placings.front().place).normalized();
    const auto isOnLine = [&, slack = 1e-3F * lengthOf(chain)](const Vec3& place) {
        return along.cross(place - placings.front().place).norm() < slack;
    };
    if (along.isZero() || !isOnLine(goal) || !std::ranges::all_of(placings, isOnLine, &Placing::place)) {
        return;
    }
    for (std::size_t index = 1; index + 1 < chain.size(); ++index) {
        Link& link = chain[index];
        const Vec3 axis = link.limit.kind == LimitKind::Hinge
                              ? Vec3(link.limit.axis * std::copysign(1.0F, link.limit.low + link.limit.high))
                              : placings[index].rotation.conjugate() * along.unitOrthogonal();
        link.turn = link.limit(link.turn * fromAxisAngle({axis, 0.02F * (1 - link.stiffness)}));
    }
}

void reachFor(std::span<Link> chain, const Vec3& goal, ChainMethod method) {
    const float length = lengthOf(chain);
    const auto isThere = [&] { return (endOf(chain).place - goal).norm() <= closeEnough * length; };
    const bool free = std::ranges::all_of(
        chain, [](const Link& link) { return link.limit.kind == LimitKind::Free && link.stiffness == 0; });
    if (isThere()) {
        return;
    }
    if (const Vec3 way = goal - chain.front().offset; free && way.norm() >= length) {
        aimLinks(chain, std::vector<Vec3>(chain.size(), goal + way));
        return;
    }
    kinkIfInLine(chain, goal);
    if (method == ChainMethod::Jacobian) {
        const auto isLimited = [](const Link& link) { return link.limit.kind != LimitKind::Free; };
        std::ranges::any_of(chain, isLimited) ? solveByJacobian<3>(chain, {goal}) : solveFreeChain(chain, goal);
        return;
    }
    // FABRIK's inward pass knows nothing of limits, so it can stall on them. Descent then finishes for it.
    for (int round = 0; round < mostRounds && !isThere(); ++round) {
        method == ChainMethod::Fabrik&& round < mostRounds / 4 ? reachBothWays(chain, goal) : descendOnce(chain, goal);
    }
}

Vec3 pointOnOrPast(const Rail& rail, double distance) {
    const double beyond = rail.spline().closed() ? 0 : distance - rail.within(distance);
    return (rail.pointAt(distance) + beyond * rail.tangentAt(distance)).cast<float>();
}

} // namespace

void solveChain(std::span<Link> chain, const Goal& goal, ChainMethod method) {
    if (lengthOf(chain) > 0 && goal.rotation && method == ChainMethod::Jacobian &&
        chain.back().limit.kind != LimitKind::Free) {
        solveByJacobian<6>(chain, goal);
    }
    if (lengthOf(chain) > 0) {
        reachFor(chain, goal.place, method);
    }
    if (goal.rotation) {
        orientLink(chain.back(), endOf(chain.first(chain.size() - 1)), *goal.rotation);
    }
}

void layChainAlong(std::span<Link> chain, const Rail& rail, bool stretches, float twist) {
    const double length = lengthOf(chain);
    std::vector<Vec3> places{pointOnOrPast(rail, 0)};
    double distance = 0;
    for (Link& link : chain.subspan(1)) {
        const double bone = link.offset.norm();
        if (stretches && length > 0) {
            distance += bone / length * rail.length();
        } else {
            // Finds where the chord equals the bone's length. Chords are no longer than arcs, so this converges from
            // below.
            for (int round = 0; round < 24; ++round) {
                distance += bone - (pointOnOrPast(rail, distance) - places.back()).norm();
            }
        }
        const Vec3 place = pointOnOrPast(rail, distance);
        link.offset = stretches ? Vec3(link.offset.normalized() * (place - places.back()).norm()) : link.offset;
        places.push_back(place);
    }
    chain.front().offset = places.front();
    for (std::size_t index = 0; index + 1 < chain.size(); ++index) {
        chain[index].turn *= fromAxisAngle({chain[index + 1].offset, twist / static_cast<float>(chain.size() - 1)});
    }
    aimLinks(chain, places);
}

} // namespace inbetween
