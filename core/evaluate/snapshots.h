#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"
#include "core/features/framework/simulation.h"

#include <map>

namespace inbetween {

class SceneGraph;
class SimulationSet;
struct Frame;

/// Names one solver of a document. They sort in the order that they are solved in.
struct SolverId {
    SolverId(ObjectId owner, const Simulation& simulation)
        : order(simulation.order), object(simulation.isShared ? ObjectId() : owner) {}

    SolverOrder order;
    ObjectId object; ///< Null for a solver that is shared.

    auto operator<=>(const SolverId&) const = default;
};

using Snapshots = std::map<SolverId, Snapshot>;

/// Fetches each solver's states at a scene graph's time, once. It is defined in simulation/, which builds on this
/// folder.
class SimulationSampler {
public:
    /// It finds the document's simulations itself unless it is given them.
    SimulationSampler(SceneGraph& graph, SimulationSet* simulations) : graph_(&graph), simulations_(simulations) {}

    SimulationSet* simulations() const { return simulations_; }
    const Snapshot& snapshotOf(ObjectId object, const Schema& type);
    /// Comes first in a whole frame, so that threads then only read. `shown` holds the snapshots of the last frame, and
    /// then these.
    void sampleAll(std::span<const std::size_t> simulated, Snapshots& shown, Frame& frame);

private:
    SceneGraph* graph_;
    SimulationSet* simulations_;
    std::shared_ptr<SimulationSet> ownSimulations_;
    Snapshots snapshots_;
};

/// The times, up to a request's own, at which a trigger has taken effect.
std::vector<double> firingsOf(const Document& document, const Request& request, ObjectId trigger);

} // namespace inbetween
