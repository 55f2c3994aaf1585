#include "core/evaluate/snapshots.h"

#include "core/evaluate/scene_graph.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/features/framework/catalogue.h"

namespace inbetween {

const Snapshot& SimulationSampler::snapshotOf(ObjectId object, const Schema& type) {
    static const Snapshot none;
    const Simulation& simulation = *std::ranges::find(featureTypes(), &type, &FeatureType::schema)->simulation;
    const Request& request = graph_->request();
    if (simulation.order >= request.leftOutFrom || request.pose == Pose::Rest || request.work.object == object) {
        return none;
    }
    const SolverId solver(object, simulation);
    if (const auto found = snapshots_.find(solver); found != snapshots_.end()) {
        return found->second;
    }
    if (!simulations_) {
        simulations_ = (ownSimulations_ = SimulationSet::of(graph_->document(), request)).get();
    }
    return snapshots_[solver] = simulations_->snapshotOf(solver, request);
}

void SimulationSampler::sampleAll(std::span<const std::size_t> simulated, Snapshots& shown, Frame& frame) {
    for (const std::size_t index : simulated) {
        const Node& node = *graph_->slotList()[index].node;
        for (const LiveFeature& feature : node.features) {
            if (const Snapshot* own = feature.type->simulation ? &snapshotOf(node.id, *feature.type->schema) : nullptr;
                own && !own->failure.empty()) {
                frame.problems.push_back({node.id, feature.id, own->failure});
            }
        }
    }
    // While a solver is pending, show whichever is nearer in time: its latest state, or the one last shown.
    for (auto& [solver, snapshot] : snapshots_) {
        frame.pending = frame.pending || snapshot.pending;
        const auto last = snapshot.pending ? shown.find(solver) : shown.end();
        const auto lag = [wanted = simulations_->stepsTo(graph_->request().time)](const Snapshot& own) {
            return own.before ? std::abs(own.step - wanted) : HUGE_VAL;
        };
        if (last != shown.end() && lag(last->second) < lag(snapshot)) {
            const bool isAtStart = snapshot.isAtStart;
            snapshot = last->second;
            snapshot.isAtStart = isAtStart;
        }
    }
    shown = snapshots_;
}

std::vector<double> firingsOf(const Document& document, const Request& request, ObjectId trigger) {
    Shared<Firings> firings = request.firings;
    if (!firings && request.pose != Pose::Rest && request.leftOutFrom > SolverOrder::Triggers) {
        const std::shared_ptr<SimulationSet> simulations = SimulationSet::of(document, request);
        firings = simulations ? simulations->firingsFor(request) : firings;
    }
    std::vector<double> times;
    if (firings && firings->contains(trigger.value)) {
        const double start = document.rate.timeOf(document.clip(request.clip).range.first);
        std::ranges::transform(firings->at(trigger.value), std::back_inserter(times),
                               [start](double time) { return start + time; });
        std::erase_if(times, [&](double time) { return time > request.time + sameTime; });
    }
    return times;
}

} // namespace inbetween
