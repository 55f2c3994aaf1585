#pragma once

#include "core/base/progress.h"
#include "core/features/framework/simulation.h"

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

namespace inbetween {

/// One solver going through a clip, a frame at each step. A step's key digests its input and the key before, so runs of
/// two documents share their states for as long as their inputs agree. Any threads may use it.
class SolverRun {
public:
    static constexpr int checkpointEvery = 8;

    struct SolverInput {
        std::shared_ptr<const void> value;
        std::uint64_t digest = 0;
    };
    struct State {
        int step = -1; ///< Below zero there is none.
        std::uint64_t key = 0;
        std::shared_ptr<const void> value{};
    };
    struct Failure {
        int step;
        std::string message;
    };

    /// `read` gives the input of a step, or throws an Error. It is called by one thread at a time.
    SolverRun(const Simulation& simulation, float seconds, std::function<SolverInput(int)> read)
        : simulation_(&simulation), seconds_(seconds), read_(std::move(read)) {}

    /// The state at a step, or the last one before a failure.
    State reach(int step, const Progress& progress);
    /// The latest state at or before a step that is at hand, with no work and no waiting.
    State nearest(int step) const;
    /// A step, or the last one before a failure that is known.
    int attainable(int step) const;
    /// The furthest step that has been solved.
    int reached() const;
    std::optional<Failure> failure() const;

private:
    /// Reads one input or takes one step, on the way from a state to a later one.
    void work(State& held, int step);
    State storedBetween(int after, int last) const;
    const SolverInput& inputOf(int step);

    const Simulation* simulation_;
    float seconds_;

    std::mutex workMutex_; ///< Guards the next two, and any change to the rest.
    std::function<SolverInput(int)> read_;
    std::map<int, SolverInput> inputs_; ///< Those of the last step.

    mutable std::mutex stateMutex_; ///< Guards the rest, briefly.
    std::vector<std::uint64_t> keys_;
    int reached_ = -1;
    std::optional<Failure> failure_;
};

} // namespace inbetween
