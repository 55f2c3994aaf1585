#pragma once

#include "core/geometry/mesh.h"

#include <array>
#include <span>
#include <vector>

namespace inbetween {

/// The springs of a cloth, from its mesh at rest.
struct ClothTopology {
    static constexpr std::size_t mostPoints = 100'000;

    struct Thread {
        Index from;
        Index to;
        double squaredLength;
    };
    /// It holds a point at a distance from between two opposite neighbours. Unlike a spring straight from one of those
    /// to the other, it resists even a slight bend.
    struct Rib {
        Index middle;
        Index first;
        Index second;
        double share; ///< How far from the first to the second the middle lies.
        double rise;
    };
    /// No point may be further from its nearest pin than it is along the cloth (Kim and others 2012).
    struct Tether {
        Index point;
        Index pin;
        double length;
    };

    /// Throws an Error if the mesh has no area or too many points.
    ClothTopology(const Mesh& mesh, std::vector<Vec3> places, std::span<const float> pins);

    std::vector<Vec3> rest;
    std::vector<std::array<Index, 3>> triangles;
    /// In each list, neighbours seldom share a point, so the processor can overlap their work.
    std::vector<Thread> stretch;
    std::vector<Thread> shear;
    std::vector<Rib> bend;
    std::vector<Tether> tethers;
    double area = 0;
    double edge = 0; ///< The mean length.
    double span = 0; ///< From corner to corner.
};

} // namespace inbetween
