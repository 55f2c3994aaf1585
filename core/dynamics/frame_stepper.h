#pragma once

#include "core/dynamics/obstacles.h"

#include <memory>

namespace inbetween {

/// Takes a solver through one frame a tick at a time, so that others can act between its ticks.
///
/// A solver that can be coupled has `static int ticksFor(input, seconds)`, the least that it needs, and
/// `std::unique_ptr<FrameStepper> begin(from, to, seconds, ticks)`, which is null if it has nothing more to do. The
/// state and both inputs must outlive the stepper.
class FrameStepper {
public:
    virtual ~FrameStepper() = default;

    virtual void tick(int index, const Obstacles& obstacles) = 0;
    virtual void finish() {}
    /// A rigid body that it does not collide with, or zero.
    virtual std::uint32_t ignoredBody() const { return 0; }
};

/// A whole frame among barriers that it cannot move.
template <class Solver>
void stepAlone(Solver& solver, const typename Solver::SolverInput& from, const typename Solver::SolverInput& to,
               float seconds) {
    const int ticks = Solver::ticksFor(from, seconds);
    if (const std::unique_ptr<FrameStepper> stepper = solver.begin(from, to, seconds, ticks)) {
        const Obstacles obstacles(from.environment, to.environment, seconds);
        for (int tick = 0; tick < ticks; ++tick) {
            stepper->tick(tick, obstacles);
        }
        stepper->finish();
    }
}

} // namespace inbetween
