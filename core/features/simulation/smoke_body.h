#pragma once

#include "core/dynamics/fluid/smoke.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

/// Its object's geometry is the smoke and fire in its unit cube, which stays where it is at the start.
struct Smoke : SmokeSettings {
    static constexpr Presentation presentation{
        .icon = "smoke", .exportNote = translatable("%1 was left out, since model files have no smoke.")};
    using Solver = SmokeSolver;
    static constexpr SolverOrder order = SolverOrder::Smoke;

    static SmokeSolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    static Geometry produce(const DeformContext& context);
    static Wires outline(const FeatureContext&) { return Wires::unitCube(); }
    static Schema describe();
};

/// How smoke shows. None of it changes how it moves, so an edit here simulates nothing again.
struct SmokeLook {
    Colour colour = Colour::grey(0.75F);
    float thickness = 12;
    Colour flame{{1, 0.3F, 0.04F}};
    float glow = 40;

    static Schema describe();
};

/// Gives off smoke or fuel into any smoke's box that it is in: from its object's faces, or else from a ball.
struct SmokeSource : SmokeSourceSettings {
    static constexpr bool isDynamic = true;

    bool isFromFaces = false;

    bool isBall() const { return !isFromFaces; }
    Wires outline(const FeatureContext& context) const;
    static Schema describe();
};

} // namespace inbetween
