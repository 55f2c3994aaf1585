#pragma once

#include "core/dynamics/spring_chain.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

/// Lets the chain from its object down to `end` lag behind its animation, and swing past it.
struct SpringBones : SpringChainSettings {
    using Solver = SpringChainSolver;
    static constexpr SolverOrder order = SolverOrder::Bones;
    static constexpr std::string_view bakeSwitch = "blend";

    ObjectId end{};
    float blend = 1;

    static SpringChainSolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    void solve(const ChainContext& context) const;
    static Schema describe();
};

} // namespace inbetween
