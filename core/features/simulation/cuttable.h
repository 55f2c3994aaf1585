#pragma once

#include "core/features/framework/deformer.h"
#include "core/features/simulation/rigid_body.h"

namespace inbetween {

/// A soft body of linked voxels. Its mesh is their surface, with new faces wherever its blade has passed.
struct Cuttable : VoxelBodySettings {
    using Solver = VoxelBodySolver;
    using Host = RigidBody;
    static constexpr SolverOrder order = SolverOrder::Voxels;

    ObjectId blade{};

    static VoxelBodySolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    static Geometry remesh(const DeformContext& context);
    static Schema describe();
};

} // namespace inbetween
