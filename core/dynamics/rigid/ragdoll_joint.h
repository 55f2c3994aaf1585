#pragma once

#include "core/dynamics/rigid/ragdoll.h"

#include <btBulletDynamicsCommon.h>

namespace inbetween {

/// What a muscle is to do in one step: bring the child to a placing as its carrier sees it, which moves at some speed.
struct MuscleDrive {
    Placing wanted;
    Vec3 velocity = Vec3::Zero();
    Vec3 spin = Vec3::Zero();
    float force = 0; ///< The most that it has. Any joint but the first is held in place without one.
    float torque = 0;
};

/// Holds two boxes together within a JointLimit, with a muscle. Bullet's own constraints measure their limits in other
/// ways, and act only once those are passed.
class RagdollJoint final : public btTypedConstraint {
public:
    /// The frames are the two joints' as their boxes see them. With no `limit`, only the muscle acts.
    RagdollJoint(btRigidBody& carrier, btRigidBody& child, const std::array<Placing, 2>& frames,
                 const SegmentSettings* limit)
        : btTypedConstraint(D6_CONSTRAINT_TYPE, carrier, child), frames_(frames), limit_(limit) {}

    /// Comes before each step.
    void prepare(const MuscleDrive& drive, float step);

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;
    void setParam(int /*number*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*number*/, int /*axis*/) const override { return 0; }

private:
    /// The child is to gain on its carrier at some speed, along `linear` and about `angular`, by an impulse between
    /// bounds.
    struct Row {
        Vec3 linear;
        Vec3 angular;
        float speed;
        float low;
        float high;
    };

    void addLimitRows(const Quat& neutral, const Quat& child, float step);

    std::array<Placing, 2> frames_;
    const SegmentSettings* limit_;
    Vec3 pivot_ = Vec3::Zero();
    std::vector<Row> rows_;
};

} // namespace inbetween
