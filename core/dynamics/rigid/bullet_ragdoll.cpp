#include "core/dynamics/rigid/bullet_ragdoll.h"

#include "core/dynamics/rigid/bullet_types.h"
#include "core/geometry/primitives.h"

namespace inbetween {
namespace {

using InputSegment = RagdollInput::Segment;

Placing seenFrom(const Placing& outer, const Placing& inner) {
    return {outer.rotation.conjugate() * (inner.place - outer.place), outer.rotation.conjugate() * inner.rotation};
}

Placing partWay(const Placing& from, const Placing& to, float share) {
    return {from.place + share * (to.place - from.place), slerp(from.rotation, to.rotation, share)};
}

Placing boxOf(const InputSegment& segment) {
    return segment.animated.next({segment.settings.centre, segment.settings.axes});
}

Placing jointInBox(const SegmentSettings& settings) {
    return seenFrom({settings.centre, settings.axes}, {});
}

/// As its carrier sees it. The first is seen from the world.
Placing animatedLocal(const RagdollInput& input, std::size_t index) {
    const InputSegment& own = input.segments[index];
    return index == 0 ? own.animated : seenFrom(input.segments[own.carrier].animated, own.animated);
}

float excessOf(const SegmentSettings& settings, const Quat& local) {
    const Quat turn = settings.neutral.conjugate() * local;
    return turn.angularDistance(settings(turn));
}

struct OverlapTest : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* /*first*/, int /*firstPart*/,
                             int /*firstTriangle*/, const btCollisionObjectWrapper* /*second*/, int /*secondPart*/,
                             int /*secondTriangle*/) override {
        overlaps = overlaps || point.getDistance() < 0;
        return 0;
    }

    bool overlaps = false;
};

} // namespace

BulletRagdoll::BulletRagdoll(btDynamicsWorld& world, RagdollState& state, const RagdollInput& from,
                             const RagdollInput& to, float seconds)
    : state_(&state), from_(from.segments.size() == to.segments.size() ? &from : &to), to_(&to), seconds_(seconds) {
    const bool isFresh = state.segments.size() != to.segments.size();
    const bool wasLoose = std::exchange(state.isLoose, from.settings.isLoose()) && !isFresh;
    state.segments.resize(to.segments.size());
    for (std::size_t index = 0; index < to.segments.size(); ++index) {
        RagdollState::Moving& moving = state.segments[index];
        if (!wasLoose || !state.isLoose) {
            moving.box = boxOf(from_->segments[index]);
            moving.excess =
                index > 0 ? excessOf(to.segments[index].settings, animatedLocal(*from_, index).rotation) : 0;
        }
        if (to.segments[index].settings.mass > 0) {
            addPart(world, index);
        }
    }
    if (state.isLoose) {
        joinParts(world);
        partOverlaps(world, !wasLoose);
    }
}

void BulletRagdoll::addPart(btDynamicsWorld& world, std::size_t index) {
    const InputSegment& segment = to_->segments[index];
    const RagdollState::Moving& moving = state_->segments[index];
    const Vec3& size = segment.settings.size;
    const float rounding = 0.35F * size.minCoeff();
    Part& part = parts_.emplace(index, Part{index, std::make_unique<btConvexHullShape>()}).first->second;
    const Box inner(Vec3::Constant(rounding) - size / 2, size / 2 - Vec3::Constant(rounding));
    part.shape->setMargin(rounding);
    for (int corner = 0; corner < 8; ++corner) {
        part.shape->addPoint(toBullet(inner.corner(static_cast<Box::CornerType>(corner))));
    }
    const float mass = state_->isLoose ? segment.settings.mass : 0;
    // A thin limb that spins freely about its length makes the solver converge slowly, so none is thin to it.
    const Vec3 squares = size.cwiseMax(0.7F * size.maxCoeff()).cwiseAbs2();
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, part.shape.get(),
                                                  toBullet(Vec3(mass / 12 * (squares.sum() - squares.array()))));
    info.m_startWorldTransform = toBullet(moving.box);
    info.m_friction = std::sqrt(from_->settings.friction);
    info.m_restitution = std::sqrt(from_->settings.bounce);
    part.body = std::make_unique<btRigidBody>(info);
    part.body->setUserIndex(static_cast<int>(segment.id));
    part.body->setActivationState(DISABLE_DEACTIVATION);
    part.body->setCollisionFlags(state_->isLoose ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
    part.body->setLinearVelocity(toBullet(moving.velocity));
    part.body->setAngularVelocity(toBullet(moving.spin));
    world.addRigidBody(part.body.get());
    weight_ += earthGravity * mass;
}

/// A muscle's torque goes by the body's weight and height, and by the share of the mass that lies beyond it.
void BulletRagdoll::joinParts(btDynamicsWorld& world) {
    std::vector<float> beyond(to_->segments.size());
    Box box;
    for (std::size_t index = beyond.size(); index-- > 0;) {
        const InputSegment& segment = to_->segments[index];
        beyond[index] += segment.settings.mass;
        beyond[segment.carrier] += index > 0 ? beyond[index] : 0;
        box.extend(segment.animated.place);
    }
    for (auto& [index, part] : parts_) {
        const InputSegment& segment = to_->segments[index];
        const SegmentSettings& above = to_->segments[segment.carrier].settings;
        part.torque = weight_ * box.diagonal().norm() / 2 * std::sqrt(beyond[index] / beyond[0]);
        part.joint = index == 0
                         ? std::make_unique<RagdollJoint>(anchor_, *part.body,
                                                          std::array{Placing(), jointInBox(segment.settings)}, nullptr)
                         : std::make_unique<RagdollJoint>(*parts_.at(segment.carrier).body, *part.body,
                                                          std::array{jointInBox(above), jointInBox(segment.settings)},
                                                          &segment.settings);
        part.joint->setOverrideNumSolverIterations(20);
        world.addConstraint(part.joint.get(), index > 0);
    }
}

void BulletRagdoll::partOverlaps(btDynamicsWorld& world, bool isNew) {
    if (isNew) {
        state_->overlapping.clear();
    }
    for (auto one = parts_.begin(); one != parts_.end(); ++one) {
        for (auto other = std::next(one); other != parts_.end(); ++other) {
            OverlapTest test;
            if (isNew) {
                world.contactPairTest(one->second.body.get(), other->second.body.get(), test);
            }
            if (const std::pair pair(one->first, other->first); test.overlaps || state_->overlapping.contains(pair)) {
                state_->overlapping.insert(pair);
                one->second.body->setIgnoreCollisionCheck(other->second.body.get(), true);
                other->second.body->setIgnoreCollisionCheck(one->second.body.get(), true);
            }
        }
    }
}

void BulletRagdoll::drive(const Forces& forces, float share, float step) {
    const float strength = std::lerp(from_->settings.strength, std::min(to_->settings.strength, 1.0F), share);
    for (auto& [index, part] : parts_) {
        btRigidBody& body = *part.body;
        if (!state_->isLoose) {
            body.setWorldTransform(
                toBullet(partWay(boxOf(from_->segments[index]), boxOf(to_->segments[index]), share)));
            continue;
        }
        const Vec3 place = fromBullet(body.getCenterOfMassPosition());
        requireTame(place);
        const Push push = forces.at(place);
        body.setLinearVelocity(
            toBullet(push.advanced(fromBullet(body.getLinearVelocity()), push.windiness / 10, step)));

        const Placing start = animatedLocal(*from_, index);
        const Placing end = animatedLocal(*to_, index);
        // Nothing holds the hips up until the muscles are fairly strong. A limp joint still has some friction.
        const float effort = index == 0 ? std::pow(strength, 4.0F) : 0.002F + strength * strength;
        part.joint->prepare({partWay(start, end, share), (end.place - start.place) / seconds_,
                             rotationVector(end.rotation * start.rotation.conjugate()) / seconds_, 8 * weight_ * effort,
                             (index == 0 ? 4.0F : 1.0F) * part.torque * effort},
                            step);
    }
}

void BulletRagdoll::addTouchables(std::vector<Touchable>& all) {
    static const Shared<Mesh> cube(boxMesh(Vec3::Ones(), 1));
    for (auto& [index, part] : parts_) {
        const Obstacles& surface =
            part.surface.emplace(PlacedMesh{cube, Affine(Eigen::Scaling(to_->segments[index].settings.size))});
        all.push_back({part.body.get(), {{&surface, Vec3::Zero()}}, from_->settings});
    }
}

Placing BulletRagdoll::jointOf(std::size_t index) const {
    const Placing own = jointInBox(to_->segments[index].settings);
    return state_->segments[index].box.next({own.place, own.rotation});
}

void BulletRagdoll::keepState(std::map<std::uint32_t, Placing>& joints) {
    for (const auto& [index, part] : parts_) {
        RagdollState::Moving& moving = state_->segments[index];
        moving.box = fromBullet(part.body->getWorldTransform());
        moving.velocity = fromBullet(part.body->getLinearVelocity());
        moving.spin = fromBullet(part.body->getAngularVelocity());
        requireTame(moving.box.place + moving.velocity + moving.spin);
    }
    const float blend = to_->settings.isLoose() && state_->isLoose ? to_->settings.blend : 0;
    for (std::size_t index = 0; index < to_->segments.size() && blend > 0; ++index) {
        const InputSegment& segment = to_->segments[index];
        Placing local = animatedLocal(*to_, index);
        if (index == 0) {
            joints[segment.id] = partWay(local, jointOf(0), blend);
            continue;
        }
        if (const SegmentSettings& settings = segment.settings; settings.mass > 0) {
            const Quat solved = seenFrom(jointOf(segment.carrier), jointOf(index)).rotation;
            const float excess = excessOf(settings, solved);
            float& allowed = state_->segments[index].excess;
            allowed = std::min(allowed, excess);
            const Quat limited = slerp(settings.neutral * settings(settings.neutral.conjugate() * solved), solved,
                                       excess > 0 ? allowed / excess : 0);
            local.rotation = slerp(local.rotation, limited, blend);
        }
        joints[segment.id] = joints.at(to_->segments[segment.carrier].id).next({local.place, local.rotation});
    }
}

} // namespace inbetween
