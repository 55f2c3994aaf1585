#pragma once

#include "core/evaluate/scene_graph.h"

namespace inbetween {

/// Runs objects' generators and deformers. A stack runs again only when its values have changed, or an answer that the
/// scene gave it. A feature that fails passes its input on.
class StackEvaluator {
public:
    /// Features put their questions to `query`.
    StackEvaluator(SceneGraph& graph, SceneQuery& query) : graph_(&graph), query_(&query) {}

    /// Gives a frame's objects their geometry and materials, once they are placed.
    void buildAll(Frame& frame);

    StackOutput outputOf(ObjectId object);
    /// As it reaches the first feature of a type in its stack.
    Shared<Mesh> meshBefore(ObjectId object, const Schema& type);

private:
    /// Its node has the mesh of its generator.
    SceneGraph::Slot& generated(ObjectId object);
    /// For a node that has a stack. Of the threads that ask, the first runs it.
    const StackOutput& build(SceneGraph::Slot& slot);

    SceneGraph* graph_;
    SceneQuery* query_;
};

/// One for each stored point. Empty if the object has no such weights.
Buffer<float> paintedWeights(const Object& object, const MeshWork& work);

} // namespace inbetween
