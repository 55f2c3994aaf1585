#pragma once

#include "core/dynamics/rigid_bodies.h"
#include "core/features/handles.h"
#include "core/features/simulation.h"

namespace inbetween {

struct RigidBody : BodySettings {
    using Solver = RigidSolver;
    static constexpr Tier tier = Tier::Rigid;
    static constexpr bool isShared = true;

    static RigidSolver::Cue cue(CueReader& reader, ObjectId);
    static Affine place(const Affine& world, const Vec3& pivot, const Situation& situation);
    static Schema describe();
};

/// A hinge or a spring between two rigid bodies, or between one and the link's own object.
struct BodyLink : CouplingSettings {
    static constexpr bool isDynamic = true;

    ObjectId first{};
    ObjectId second{};
    bool enabled = true;

    bool isHinge() const { return kind == CouplingKind::Hinge; }
    bool isSpring() const { return !isHinge(); }
    bool hasLimits() const { return isHinge() && limited; }

    Wires outline(const Situation& situation) const;
    static Schema describe();
};

} // namespace inbetween
