#pragma once

#include "core/base/progress.h"
#include "core/geometry/mesh.h"

namespace inbetween {

struct Bone {
    Vec3 from;
    Vec3 to;
    Index joint; ///< The joint that moves this bone.
};

/// Weights by heat diffusion from each point's nearest bone in sight (Baran and Popović 2007). Each piece of the mesh
/// hides bones only from itself, so clothes follow the body, and a piece with no bone in it follows the nearest.
/// There must be a bone.
SkinWeights boneHeatWeights(const Mesh& mesh, std::span<const Bone> bones, Progress& progress);

} // namespace inbetween
