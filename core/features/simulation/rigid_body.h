#pragma once

#include "core/dynamics/coupled.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

struct RigidBody : BodySettings {
    using Solver = CoupledSolver;
    static constexpr SolverOrder order = SolverOrder::Rigid;
    static constexpr bool isShared = true;
    static constexpr std::string_view bakeSwitch = "physics";

    bool hasDensity = false;
    float density = 500;

    bool hasMass() const { return !hasDensity; }
    bool isByDensity() const { return hasDensity; }

    static CoupledSolver::SolverInput input(SolverInputReader& reader, ObjectId);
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

std::vector<CoupledSolver::GuestInput> readGuests(SolverInputReader& reader);

} // namespace inbetween
