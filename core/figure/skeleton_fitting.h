#pragma once

#include "core/figure/voxel_solid.h"
#include "core/rigging/roles.h"
#include "core/rigging/skeleton_shape.h"

namespace inbetween {

struct FittedSkeleton {
    std::vector<RestJoint> joints{}; ///< They have the names that Unity gives a humanoid's.
    std::vector<Role> roles{};
    /// Why the shape is no figure, in a translated sentence, or nothing. The skeleton then merely fills its box.
    std::string problem{};
};

/// For a figure on two legs that stands with Y up and faces any way. There must be a triangle, and they must not all
/// lie level.
FittedSkeleton fitSkeleton(std::vector<Facet3> triangles);

} // namespace inbetween
