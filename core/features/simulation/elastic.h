#pragma once

#include "core/dynamics/cloth.h"
#include "core/dynamics/soft_body.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

// The two simulations that sit in the stack. Their mask is their pins: where it is painted, the mesh follows the
// features before them.

struct Cloth : ClothSettings {
    using Solver = ClothSolver;
    static constexpr SolverOrder order = SolverOrder::Cloth;

    int mask = 0;

    static ClothSolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    void move(std::span<Vec3> points, const DeformContext& context) const;
    static Schema describe();
};

struct SoftBody : SoftBodySettings {
    using Solver = SoftBodySolver;
    static constexpr SolverOrder order = SolverOrder::Soft;

    int mask = 0;

    static SoftBodySolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    void move(std::span<Vec3> points, const DeformContext& context) const;
    static Schema describe();
};

} // namespace inbetween
