#pragma once

#include "core/dynamics/elastic/cloth_topology.h"
#include "core/dynamics/elastic/masses.h"

namespace inbetween {

/// The mesh of a cloth that tears along its edges, by splitting points (Müller and others 2007).
struct TornSheet {
    TornSheet() = default;
    TornSheet(const Mesh& source, std::vector<Vec3> rest);

    /// Splits a point of each thread that is stretched by more than `limit`, and by more than those beside it. Says
    /// whether it split any.
    bool tear(const ClothTopology& weave, Masses& masses, float limit);
    /// The point of the source that one was split from, or is.
    Index originOf(Index point) const {
        const std::size_t whole = mesh ? mesh->points.size() - origins.size() : SIZE_MAX;
        return point < whole ? point : origins[point - whole];
    }

    Shared<Mesh> mesh;          ///< At rest, in the world.
    std::vector<Index> origins; ///< For each point after the source's own.
};

} // namespace inbetween
