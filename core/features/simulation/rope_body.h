#pragma once

#include "core/features/framework/deformer.h"
#include "core/features/framework/presentation.h"
#include "core/features/simulation/rigid_body.h"

namespace inbetween {

/// Its object's mesh is a tube round a rope that hangs from the object's origin.
struct Rope : RopeSettings {
    static constexpr Presentation presentation{.icon = "rope"};
    using Solver = RopeSolver;
    using Host = RigidBody;
    static constexpr SolverOrder order = SolverOrder::Rope;

    Rope() { air = 0.3F; }

    ObjectId end{};

    static RopeSolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    Geometry produce(const DeformContext& context) const;
    static Wires outline(const FeatureContext& context);
    static Schema describe();
};

} // namespace inbetween
