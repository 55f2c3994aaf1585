#pragma once

#include "core/evaluate/request.h"
#include "core/evaluate/simulation/solver_run.h"
#include "core/evaluate/snapshots.h"
#include "core/features/simulation/solver_input_reader.h"

#include <unordered_set>

namespace inbetween {

/// All the simulations of one clip of one document. They start at the clip's first frame, and take no notice of values
/// that were changed and not keyed. Any threads may use it.
class SimulationSet {
public:
    /// After this many frames, everything holds still.
    static constexpr int mostSteps = 100'000;

    /// Null if nothing is simulated. Documents that differ in nothing that the solvers read share one.
    static std::shared_ptr<SimulationSet> of(const Document& document, const Request& request);
    /// Drops all that has been simulated, and sets the memory that it may take from now on.
    static void forgetAll(std::size_t budget);

    SimulationSet(Document document, const Request& request, SimulationMembers byType);

    /// Unless the request waits, a frame that has not been solved gives a pending snapshot.
    Snapshot snapshotOf(const SolverId& solver, const Request& request);
    /// They may run on past the request's time; or, unless it waits, stop short of it.
    Shared<Firings> firingsFor(const Request& request);
    /// Solves all that the frame at a time needs.
    void simulateTo(double time, const Progress& progress);
    /// The last frame that is solved, or the one before the first. A solver that has failed holds nothing back.
    int reached() const;
    /// The first frame at which any solver is known to fail.
    std::optional<int> failedAt() const;
    /// Frames from the first, and never below zero.
    double stepsTo(double time) const;

private:
    bool serves(const Document& document, const Request& request) const;
    void addRun(const SolverId& solver, const Simulation& simulation);
    /// What the solvers read at a frame depends on what the triggers saw of them at the one before. So with triggers,
    /// all go forward a frame at a time, and no solver reads a frame before this has passed the one before it.
    void watchTriggers(int step, const Progress& progress);
    Shared<Firings> knownFirings() const;

    Document document_;
    Request request_;
    SimulationMembers members_;
    int first_;
    std::unordered_set<ObjectId> needed_; ///< The members, and all that moves or shapes them.
    bool readsClips_ = false;
    std::map<SolverId, SolverRun> runs_;
    std::map<SolverId, const Simulation*> guests_;
    mutable std::mutex firingsMutex_; ///< Guards the next two.
    Shared<Firings> firings_{Firings()};
    int watched_ = -1;
};

/// What a request that waits would do, but in a way that can be cancelled.
void simulateFor(const Document& document, const Request& request, const Progress& progress);

} // namespace inbetween
