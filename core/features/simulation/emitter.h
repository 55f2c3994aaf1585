#pragma once

#include "core/dynamics/particles.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

/// Its object's geometry is the living particles, as its ParticleLook shows them.
struct Emitter : EmitterSettings {
    static constexpr Presentation presentation{.icon = "particles"};
    using Solver = ParticleSolver;
    static constexpr SolverOrder order = SolverOrder::Particles;

    ObjectId source{}; ///< With none, the emitter's own unit cube.

    bool hasShape() const { return from != EmitFrom::Point; }
    bool isSteady() const { return when == EmitWhen::Steadily; }
    bool bursts() const { return !isSteady(); }

    static ParticleSolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    static Geometry produce(const DeformContext& context);
    Wires outline(const FeatureContext& context) const;
    static Schema describe();
};

/// Makes the particles of its object's emitter fly together.
struct Flock : FlockSettings {
    static constexpr bool isDynamic = true;

    ObjectId leader{};

    bool isLed() const { return static_cast<bool>(leader); }
    static Schema describe();
};

} // namespace inbetween
