#pragma once

#include "core/dynamics/spring_chain.h"
#include "core/features/simulation.h"

namespace inbetween {

/// Lets the chain from its object down to `end` lag behind its animation, and swing past it.
struct SpringBones : SpringChainSettings {
    using Solver = SpringChainSolver;
    static constexpr Tier tier = Tier::Bones;

    ObjectId end{};
    float blend = 1;

    static SpringChainSolver::Cue cue(CueReader& reader, ObjectId object);
    void solve(const Situation& situation) const;
    static Schema describe();
};

} // namespace inbetween
