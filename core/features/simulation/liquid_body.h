#pragma once

#include "core/dynamics/fluid/liquid.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/simulation.h"
#include "core/features/simulation/rigid_body.h"

namespace inbetween {

/// Its object's mesh is the surface of the liquid. Between frames that of the earlier one moves with the flow, so that
/// it blurs.
struct Liquid : LiquidSettings {
    static constexpr Presentation presentation{.icon = "liquid"};
    using Solver = LiquidSolver;
    using Host = RigidBody;
    static constexpr SolverOrder order = SolverOrder::Liquid;

    ObjectId shape{}; ///< What it fills at the start. With none, its own unit cube.

    bool fills() const { return source == LiquidSource::Fill; }
    bool bearsBodies() const { return pushesBack; }
    bool pours() const { return !fills(); }

    static LiquidSolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    Shared<Mesh> produce(const DeformContext& context) const;
    Wires outline(const FeatureContext& context) const;
    static Schema describe();
};

} // namespace inbetween
