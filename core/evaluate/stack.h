#pragma once

#include "core/evaluate/node.h"

namespace inbetween {

/// Adds the present values of the features of a sampled node whose types `counts` accepts.
void addValues(Fingerprint& inputs, const Node& node, bool (*counts)(const FeatureType&));

/// All that decides what a sampled node's stack makes, other than where objects are and what they hold.
Fingerprint inputsOfStack(const Node& node, const Request& request);

/// One for each stored point. Empty if the object has no such weights.
Buffer<float> paintedWeights(const Object& object, const MeshWork& work);

/// Fills in `built` from its source. A feature that fails passes its input on. It stops before the first feature of the
/// type `until`.
BuiltMesh runStack(BuiltMesh built, const Node& node, const Request& request, SceneQuery& query,
                   const Affine& parentSpace, const Schema* until = nullptr);

} // namespace inbetween
