#pragma once

#include "core/dynamics/elastic/hair.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

/// Holds the painted area of a mesh on which hair grows.
struct Scalp {
    static constexpr Presentation presentation{.removable = true};

    int mask = 0;

    static Schema describe();
};

/// Its object's geometry is hair, which grows on another mesh as that is before any subdivision.
struct Hair : HairSettings, GroomSettings {
    static constexpr Presentation presentation{.icon = "hair"};
    using Solver = HairSolver;
    static constexpr SolverOrder order = SolverOrder::Hair;

    ObjectId scalp{};
    bool hitsScalp = true;

    static HairSolver::SolverInput input(SolverInputReader& reader, ObjectId object);
    static Geometry produce(const DeformContext& context);
    static Schema describe();
};

/// The hairs that show between the guides. None of it changes how they move, so an edit here simulates nothing again.
struct HairLook {
    /// The viewport shows no more than this many, and makes them thicker.
    static constexpr int mostInViewport = 2500;

    int strands = 12'000;
    float width = 0.0008F;
    float clump = 0.4F;
    float frizz = 0.15F;

    static Schema describe();
};

} // namespace inbetween
