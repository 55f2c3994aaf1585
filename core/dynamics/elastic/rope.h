#pragma once

#include "core/dynamics/elastic/rods.h"

namespace inbetween {

struct RopeSettings : RodMaterial {
    float length = 3;
    float radius = 0.025F;
    int segments = 40;
    float weight = 0.5F; ///< Kilograms for each metre.
    float friction = 0.6F;
    bool pushesBack = true;
};

/// One strand, which hangs from its start. Its far end may be held too, or may bear a rigid body.
struct RopeSolver {
    struct SolverInput {
        Environment environment{};
        RopeSettings settings{};
        Affine start = Affine::Identity();
        std::optional<Affine> end{};
        std::uint32_t endId =
            0; ///< A rigid body that it is solved with, and bears. `end` then only says where it starts.
    };

    Rods rods;
    std::array<Rods::Turn, 2> grips; ///< The frames of its two ends, in those of what holds them.

    /// It starts as an arc that sags between its ends, or straight along its start's X.
    static RopeSolver start(const SolverInput& input);
    static int ticksFor(const SolverInput&, float seconds) { return ElasticFrame::ticksFor(seconds); }
    std::unique_ptr<FrameStepper> begin(const SolverInput& from, const SolverInput& to, float seconds, int ticks);
    void step(const SolverInput& from, const SolverInput& to, float seconds) { stepAlone(*this, from, to, seconds); }

    std::size_t bytes() const { return rods.bytes(); }
};

} // namespace inbetween
