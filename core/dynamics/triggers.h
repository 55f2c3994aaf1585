#pragma once

#include "core/dynamics/environment.h"
#include "core/dynamics/firings.h"

namespace inbetween {

/// Watches for things to happen. It looks a frame ahead, by how they have been moving, so that what a touch sets off
/// starts on the first frame after it, and so that a bounce between two frames counts.
struct TriggerSolver {
    struct Watch {
        std::uint32_t id;
        bool repeats;
        bool isDue = false; ///< For one that goes by the clock.
        std::optional<PlacedMesh> mover{};
        PlacedMesh other{}; ///< With no mesh, the mover's origin is to be within its unit cube.
    };
    struct SolverInput {
        double nextTime = 0;
        std::vector<Watch> watches{}; ///< The same ones at every frame.
    };

    Shared<Firings> firings{Firings()};
    std::set<std::uint32_t> holding{};

    static TriggerSolver start(const SolverInput& input);
    void step(const SolverInput& from, const SolverInput& to, float seconds);
    std::size_t bytes() const { return 64 * holding.size(); }
};

} // namespace inbetween
