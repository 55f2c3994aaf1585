#pragma once

#include "core/dynamics/elastic/cloth.h"
#include "core/dynamics/elastic/soft_body.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/simulation.h"
#include "core/features/simulation/rigid_body.h"

namespace inbetween {

// The two simulations that sit in the stack. Their mask is their pins: where it is painted, the mesh follows the
// features before them.

struct Cloth : ClothSettings {
    using Solver = ClothSolver;
    using Host = RigidBody;
    static constexpr SolverOrder order = SolverOrder::Cloth;

    int mask = 0;

    static ClothSolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    void move(std::span<Vec3> points, const DeformContext& context) const;
    static Schema describe();
};

struct SoftBody : SoftBodySettings {
    using Solver = SoftBodySolver;
    using Host = RigidBody;
    static constexpr SolverOrder order = SolverOrder::Soft;

    int mask = 0;

    static SoftBodySolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    void move(std::span<Vec3> points, const DeformContext& context) const;
    static Schema describe();
};

/// Lets its object's cloth tear. It comes straight after that in the stack, and gives the torn mesh.
struct Tearing {
    static constexpr bool isDynamic = true;

    float limit = 0.1F;

    static Geometry remesh(const DeformContext& context);
    static Schema describe();
};

} // namespace inbetween
