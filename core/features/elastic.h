#pragma once

#include "core/dynamics/cloth.h"
#include "core/dynamics/soft_body.h"
#include "core/features/deformer.h"
#include "core/features/simulation.h"

namespace inbetween {

// The two simulations that sit in the stack. Their mask is their pins: where it is painted, the mesh follows the
// features before them.

struct Cloth : ClothSettings {
    using Solver = ClothSolver;
    static constexpr Tier tier = Tier::Cloth;

    int mask = 0;

    static ClothSolver::Cue cue(CueReader& reader, ObjectId object);
    void move(std::span<Vec3> points, const DeformContext& context) const;
    static Schema describe();
};

struct SoftBody : SoftBodySettings {
    using Solver = SoftBodySolver;
    static constexpr Tier tier = Tier::Soft;

    int mask = 0;

    static SoftBodySolver::Cue cue(CueReader& reader, ObjectId object);
    void move(std::span<Vec3> points, const DeformContext& context) const;
    static Schema describe();
};

} // namespace inbetween
