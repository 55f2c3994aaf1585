#pragma once

#include "core/evaluate/islands.h"
#include "core/evaluate/scene_graph.h"

namespace inbetween {

/// Puts objects in the world by forward kinematics, constraints and IK, and traces paths. Each is done once, after
/// those that it needs.
class TransformEvaluator {
public:
    using Slot = SceneGraph::Slot;

    /// Features put their questions to `query`.
    TransformEvaluator(SceneGraph& graph, SceneQuery& query) : graph_(&graph), query_(&query) {}

    /// After this, any number of threads may ask where objects are.
    void placeAll(const Islands& islands, Frame& frame);

    const PlacedObject& place(Slot& slot);
    Affine parentSpaceOf(Slot& slot);
    /// The same, after the constraints that carry it and come before one of its features.
    Affine carriedSpace(Slot& slot, FeatureId before);
    const Course& courseOf(Slot& slot);
    std::vector<Link> chainBetween(ObjectId top, ObjectId end);

private:
    /// For a slot whose parent is in the world.
    void settle(Slot& slot);
    void constrain(Slot& slot);
    void trace(Slot& slot);
    void poseChain(ObjectId top, ObjectId end, const std::function<void(std::span<Link>)>& change);
    std::vector<Slot*> slotsBetween(ObjectId top, ObjectId end);
    /// Runs a feature, and notes why if it fails.
    void attempt(Slot& slot, const LiveFeature& feature, const std::function<void(const FeatureContext&)>& act);

    SceneGraph* graph_;
    SceneQuery* query_;
};

} // namespace inbetween
