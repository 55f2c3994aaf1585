#pragma once

#include "core/rigging/anatomy.h"
#include "core/rigging/chain.h"

#include <functional>

namespace inbetween {

/// What one joint carries, in the axes of the world at rest.
struct SegmentMass {
    float mass = 0;
    Vec3 centre = Vec3::Zero();  ///< From the joint.
    Mat3 inertia = Mat3::Zero(); ///< About that centre.
};

struct BodyJoint {
    std::size_t parent = 0;
    std::size_t count = 1; ///< It and all that lie under it, which follow it in the list.
    Vec3 rest = Vec3::Zero();
    JointLimit limit{}; ///< In the axes of the world at rest, as is the hull.
    float stiffness = 0;
    SegmentMass segment{};
    std::vector<Vec3> hull{}; ///< A few outer points of its flesh, from the joint.
};

/// A point that goes with a joint.
struct BodyPoint {
    std::size_t joint;
    Vec3 offset;
};

/// Each joint's place in the world, and its turn in the world from rest. So all joints share the world's axes at rest,
/// whatever axes their file gave them.
using BodyPose = std::vector<Placing>;
/// A pose for each of some frames in a row.
using BodyMotion = std::vector<BodyPose>;

/// The height of the ground under a point, or a little over it.
using GroundHeight = std::function<float(const Vec3&)>;

/// A character as the motion tools see it.
struct Body {
    /// It weighs nothing yet.
    Body(std::span<const RestJoint> shape, Anatomy given);

    bool carries(std::size_t top, std::size_t joint) const { return joint >= top && joint < top + joints[top].count; }
    float limbLength(const Limb& limb) const;
    /// Of its first leg, or else half its size. Tolerances are shares of this.
    float legLength() const;
    /// The place in `anatomy.limbs` of the limb that ends at a joint or above it.
    std::optional<std::size_t> limbOver(std::size_t joint) const;
    /// From a joint to the end of its bone, at rest.
    Vec3 boneOf(std::size_t joint) const;
    BodyPose restPose() const;
    /// Gives each leg the sole that its hulls suggest.
    void findSoles();
    void scale(float factor);

    Anatomy anatomy;
    std::vector<BodyJoint> joints;
    std::size_t base = 0;                      ///< The lowest joint that carries all of it. It is usually the hips.
    std::vector<Vec3> hinges;                  ///< For each limb: a positive turn about it bends the limb.
    std::vector<std::vector<BodyPoint>> soles; ///< For each limb. A leg's are its heel, its ball and its tip, in pairs.
};

inline Vec3 placeOf(const BodyPose& pose, const BodyPoint& point) {
    return pose[point.joint].place + pose[point.joint].rotation * point.offset;
}

inline Vec3 levelled(const Vec3& vector) {
    return {vector.x(), 0, vector.z()};
}

/// A joint's turn from rest, as its parent sees it. The base's is in the world.
Quat localTurn(const Body& body, const BodyPose& pose, std::size_t joint);

/// Turns a joint about its place by a turn of the world, with all that it carries.
void turnBranch(const Body& body, BodyPose& pose, std::size_t joint, const Quat& turn);
/// Moves the base with all that it carries.
void shiftBody(const Body& body, BodyPose& pose, const Vec3& shift);
/// Turns a joint toward a local turn, as far as its limit allows.
void setLocalTurn(const Body& body, BodyPose& pose, std::size_t joint, const Quat& turn);

/// The same bones, with the base at a place and other local turns.
BodyPose reposed(const Body& body, const BodyPose& pose, const Vec3& place,
                 const std::function<Quat(std::size_t)>& localOf);

/// Calls `change` on each joint's local turn over time, as quaternions whose signs agree, and on the base's place,
/// whose `lever` is zero. Any other lever is how far the joint's turn reaches, in metres.
void changeSignals(const Body& body, BodyMotion& motion,
                   const std::function<void(std::span<Vec4> signal, float lever)>& change);

} // namespace inbetween
