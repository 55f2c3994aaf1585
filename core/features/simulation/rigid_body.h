#pragma once

#include "core/dynamics/rigid/rigid_bodies.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

struct RigidBody : BodySettings {
    using Solver = RigidSolver;
    static constexpr SolverOrder order = SolverOrder::Rigid;
    static constexpr bool isShared = true;
    static constexpr std::string_view bakeSwitch = "physics";

    static RigidSolver::SolverInput input(SolverInputReader& reader, ObjectId);
    static Affine place(const Affine& world, const Vec3& pivot, const FeatureContext& context);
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

    Wires outline(const FeatureContext& context) const;
    static Schema describe();
};

} // namespace inbetween
