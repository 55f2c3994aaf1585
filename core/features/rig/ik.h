#pragma once

#include "core/features/framework/scene_query.h"

namespace inbetween {

/// The settings of a feature that poses the chain from its own object down to `end`, starting from the chain's FK pose.
struct ChainPoser {
    float blend = 1;
    ObjectId end{};
    bool stretches = false;

protected:
    void pose(const ChainContext& context, const std::function<void(std::span<Link>)>& solve) const;
};

/// The last three are the methods for long chains, in the same order.
enum class IkSolver : std::uint8_t { TwoBone, Jacobian, Fabrik, Ccd };

struct Ik : ChainPoser {
    static constexpr std::string_view outOfReach = translatable("The target is out of reach.");

    IkSolver solver = IkSolver::TwoBone;
    ObjectId target{};
    ObjectId pole{};
    float softness = 0;
    bool turnsEnd = true;
    Quat grip = Quat::Identity(); ///< From the target's axes to the end's.
    Vec3 hinge = Vec3::UnitX();   ///< As in LimbOptions.
    ObjectId toe{};               ///< It stays flat while a foot rolls.

    bool isTwoBone() const { return solver == IkSolver::TwoBone; }
    void solve(const ChainContext& context) const;
    static Schema describe();
};

struct SplineIk : ChainPoser {
    ObjectId path{};
    float twist = 0;

    void solve(const ChainContext& context) const;
    static Schema describe();
};

} // namespace inbetween
