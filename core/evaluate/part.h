#pragma once

#include "core/features/simulation.h"

namespace inbetween {

/// Names one solver of a document. They sort in the order that they are solved in.
struct Part {
    Part(ObjectId owner, const Simulation& simulation)
        : tier(simulation.tier), object(simulation.isShared ? ObjectId() : owner) {}

    Tier tier;
    ObjectId object; ///< Null for a solver that is shared.

    auto operator<=>(const Part&) const = default;
};

} // namespace inbetween
