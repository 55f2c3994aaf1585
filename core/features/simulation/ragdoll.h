#pragma once

#include "core/features/simulation/rigid_body.h"

namespace inbetween {

/// Lets a character fall and collide, while muscles follow its keys. Its joints each have a RagdollSegment.
struct Ragdoll : RagdollSettings {
    static constexpr bool isDynamic = true;

    ObjectId hips{};

    static Schema describe();
};

/// Ragdolls are solved with the rigid bodies, so that each pushes the other.
struct RagdollSegment : SegmentSettings {
    using Solver = CoupledSolver;
    static constexpr SolverOrder order = RigidBody::order;
    static constexpr bool isShared = true;
    static constexpr std::string_view bakeSwitch = "enabled";

    ObjectId carrier{};
    bool enabled = true;

    bool isSolid() const { return mass > 0; }
    bool isLimited() const { return isSolid() && kind != LimitKind::Free; }
    bool isBall() const { return isSolid() && kind == LimitKind::Ball; }

    static CoupledSolver::SolverInput input(SolverInputReader& reader, ObjectId object) {
        return RigidBody::input(reader, object);
    }
    static Affine place(const Affine& world, const Vec3& pivot, const FeatureContext& context);
    static Schema describe();
};

std::vector<RagdollInput> readRagdolls(SolverInputReader& reader);

} // namespace inbetween
