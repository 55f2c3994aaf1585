#pragma once

#include "core/geometry/stencils.h"

namespace inbetween {

/// One joint's weight at each point.
std::vector<float> weightsOfJoint(const SkinWeights& skin, Index joint);

/// Gives one joint new weights, and scales the others to keep each sum at one. Where there are no others, `heir` takes
/// what is given up.
SkinWeights withJointWeights(const SkinWeights& skin, Index joint, std::span<const float> weights, Index heir);

/// Keeps each point's strongest influences.
SkinWeights withStrongest(const SkinWeights& skin, std::size_t most);

/// For each place, the points of the nearest triangle of a mesh that has faces, with weights that give the nearest
/// spot.
Stencils stencilsNearest(const Mesh& mesh, std::span<const Vec3> places);

/// Each point whose `image` has more `cover` than it has itself takes that image's weights, with joints swapped.
SkinWeights withMirroredWeights(const SkinWeights& skin, const Stencils& images, std::span<const float> cover,
                                std::span<const Index> opposites);

} // namespace inbetween
