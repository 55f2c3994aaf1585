#pragma once

#include "core/deform/lattice.h"
#include "core/features/framework/deformer.h"

namespace inbetween {

/// The points of a lattice object. Changing its counts or basis goes through `regridLattice`.
struct Lattice {
    int countX = 3;
    int countY = 3;
    int countZ = 3;
    LatticeBasis basis = LatticeBasis::BSpline;
    Vec3 size = Vec3::Ones();
    float falloff = 0.5F;
    Vectors offsets{};

    LatticeGrid grid() const { return {{countX, countY, countZ}, basis, size}; }
    Wires wires() const;
    Handles handles() const;
    static Schema describe();
};

/// Moves the points of a mesh that are in or near a lattice.
struct LatticeDeformer : Deformer {
    ObjectId lattice{};

    void deform(std::span<Vec3> points, const DeformContext& context) const;
    static Schema describe();
};

} // namespace inbetween
