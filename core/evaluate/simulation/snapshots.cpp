#include "core/evaluate/placer.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/features/framework/catalogue.h"

namespace inbetween {

// The Placer's snapshots of what is simulated.

bool Placer::simulates(ObjectId object, const Simulation& simulation) const {
    return simulation.order < request_.leftOutFrom && request_.pose != Pose::Rest && request_.work.object != object;
}

const Snapshot& Placer::snapshotOf(ObjectId object, const Schema& type) {
    static const Snapshot none;
    const Simulation& simulation = *std::ranges::find(featureTypes(), &type, &FeatureType::schema)->simulation;
    if (!simulates(object, simulation)) {
        return none;
    }
    const Part part(object, simulation);
    if (const auto found = snapshots_.find(part); found != snapshots_.end()) {
        return found->second;
    }
    if (!simulations_) {
        simulations_ = (ownSimulations_ = SimulationSet::of(*document_, request_)).get();
    }
    return snapshots_[part] = simulations_->snapshotOf(part, request_.time, request_.waits);
}

void Placer::takeSnapshots(std::span<const std::size_t> simulated, Snapshots& shown) {
    for (const std::size_t index : simulated) {
        const Node& node = *slots_[index].node;
        for (const LiveFeature& feature : node.features) {
            if (const Snapshot* own = feature.type->simulation ? &snapshotOf(node.id, *feature.type->schema) : nullptr;
                own && !own->failure.empty()) {
                frame_->problems.push_back({node.id, feature.id, own->failure});
            }
        }
    }
    // While the true frame is on its way, what was shown last is less of a jolt than an earlier frame would be.
    for (auto& [part, snapshot] : snapshots_) {
        frame_->pending = frame_->pending || snapshot.pending;
        const auto last = snapshot.pending ? shown.find(part) : shown.end();
        const auto lag = [wanted = simulations_->stepsTo(request_.time)](const Snapshot& own) {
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

} // namespace inbetween
