#pragma once

#include "core/features/framework/simulation.h"

namespace inbetween {

/// Names one solver of a document. They sort in the order that they are solved in.
struct Part {
    Part(ObjectId owner, const Simulation& simulation)
        : order(simulation.order), object(simulation.isShared ? ObjectId() : owner) {}

    SolverOrder order;
    ObjectId object; ///< Null for a solver that is shared.

    auto operator<=>(const Part&) const = default;
};

} // namespace inbetween
