#pragma once

#include "core/dynamics/elastic/cloth.h"
#include "core/dynamics/elastic/rope.h"
#include "core/dynamics/elastic/soft_body.h"
#include "core/dynamics/elastic/voxel_body.h"
#include "core/dynamics/fluid/liquid.h"
#include "core/dynamics/rigid/rigid_bodies.h"

#include <variant>

namespace inbetween {

/// The rigid bodies, and as their guests the solvers that push them back. All share one state and the same ticks. In
/// each, the guests meet the bodies as `FreeBody`s, whose changes of velocity Bullet then takes on.
struct CoupledSolver : RigidSolver {
    template <class... Solvers>
    struct OneOf {
        using State = std::variant<Solvers...>;
        using Input = std::variant<typename Solvers::SolverInput...>;
    };
    using Guest = OneOf<SoftBodySolver, VoxelBodySolver, ClothSolver, RopeSolver, LiquidSolver>;

    struct GuestInput {
        std::uint32_t id;
        std::string name;
        Guest::Input input;
    };
    struct SolverInput : RigidSolver::SolverInput {
        std::vector<GuestInput> guests{}; ///< The same ones at every frame.
    };

    std::vector<std::pair<std::uint32_t, Guest::State>> guests{};

    static CoupledSolver start(const SolverInput& input);
    void step(const SolverInput& from, const SolverInput& to, float seconds);
    std::size_t bytes() const;

    /// Null if it has none of that type for the id.
    template <class Solver>
    const Solver* guest(std::uint32_t id) const {
        const auto found = std::ranges::find_if(
            guests, [id](const auto& own) { return own.first == id && std::holds_alternative<Solver>(own.second); });
        return found == guests.end() ? nullptr : &std::get<Solver>(found->second);
    }
};

} // namespace inbetween
