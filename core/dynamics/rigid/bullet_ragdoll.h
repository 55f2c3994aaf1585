#pragma once

#include "core/dynamics/rigid/ragdoll_joint.h"
#include "core/dynamics/rigid/touchable.h"

#include <deque>
#include <map>

namespace inbetween {

/// One ragdoll's part in one frame of a Bullet world, which it must outlive. While it is not loose, its boxes follow
/// the animation, and push what they meet.
class BulletRagdoll {
public:
    BulletRagdoll(btDynamicsWorld& world, RagdollState& state, const RagdollInput& from, const RagdollInput& to,
                  float seconds);

    /// Comes before the step that ends a `share` of the way through the frame.
    void drive(const Forces& forces, float share, float step);
    void addTouchables(std::vector<Touchable>& all);
    /// Adds where its joints show, if it is loose. There, bones have their exact lengths and limits.
    void keepState(std::map<std::uint32_t, Placing>& joints);

private:
    struct Part {
        std::size_t index;
        std::unique_ptr<btConvexHullShape> shape;
        std::unique_ptr<btRigidBody> body{};
        std::unique_ptr<RagdollJoint> joint{};
        std::optional<Obstacles> surface{};
        float torque = 0; ///< Of its muscle, at full strength.
    };

    void addPart(btDynamicsWorld& world, std::size_t index);
    void joinParts(btDynamicsWorld& world);
    void partOverlaps(btDynamicsWorld& world, bool isNew);
    Placing jointOf(std::size_t index) const;

    RagdollState* state_;
    const RagdollInput* from_;
    const RagdollInput* to_;
    float seconds_;
    float weight_ = 0;
    std::map<std::size_t, Part> parts_; ///< The segments that have mass.
    btRigidBody anchor_{0, nullptr, nullptr};
};

} // namespace inbetween
