#include "core/dynamics/rigid/rigid_bodies.h"

#include "core/base/error.h"
#include "core/dynamics/rigid/bullet_ragdoll.h"
#include "core/dynamics/rigid/bullet_types.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

namespace inbetween {

/// By the ids of the two bodies, and the numbers of the pieces that touch.
struct RigidSolver::Contacts : std::map<std::array<int, 4>, std::vector<btManifoldPoint>> {};

namespace {

/// Without its scale, and moved to a point of its own.
btTransform bulletFrame(const Trs& placed, const Vec3& centre = Vec3::Zero()) {
    return toBullet(Placing{placed.translation + placed.rotation * centre, placed.rotation});
}

Trs tamePlacing(const Affine& world) {
    Trs placed = decompose(world);
    requireTame(placed.translation + placed.rotation.vec());
    return placed;
}

/// Bullet calls it for each new contact with scenery. The normal points from the second object to the first.
bool smoothInnerEdges(btManifoldPoint& contact, const btCollisionObjectWrapper* first, int /*firstPart*/,
                      int firstTriangle, const btCollisionObjectWrapper* second, int /*secondPart*/,
                      int secondTriangle) {
    const auto exactShapeOf = [](const btCollisionObjectWrapper* own) {
        return static_cast<const RigidShape*>(own->getCollisionObject()->getCollisionShape()->getUserPointer());
    };
    const bool isSecond = exactShapeOf(second);
    const RigidShape* shape = exactShapeOf(isSecond ? second : first);
    if (!shape) {
        return false;
    }
    const btTransform& world = (isSecond ? second : first)->getCollisionObject()->getWorldTransform();
    const btVector3& body = (isSecond ? first : second)->getCollisionObject()->getWorldTransform().getOrigin();
    const float sign = isSecond ? 1 : -1;
    btVector3& onMesh = isSecond ? contact.m_localPointB : contact.m_localPointA;
    const Vec3 found = sign * fromBullet(contact.m_normalWorldOnB * world.getBasis());
    const Vec3 normal = shape->contactNormal(isSecond ? secondTriangle : firstTriangle, fromBullet(onMesh), found,
                                             fromBullet(world.invXform(body)));
    if (normal != found) {
        contact.m_normalWorldOnB = world.getBasis() * toBullet(Vec3(sign * normal));
        btVector3& place = isSecond ? contact.m_positionWorldOnB : contact.m_positionWorldOnA;
        place = (isSecond ? contact.m_positionWorldOnA : contact.m_positionWorldOnB) -
                sign * contact.getDistance() * contact.m_normalWorldOnB;
        onMesh = world.invXform(place);
    }
    return true;
}

std::size_t countSegments(const RigidSolver::SolverInput& input) {
    std::size_t count = 0;
    std::ranges::for_each(input.ragdolls, [&](const RagdollInput& own) { count += own.segments.size(); });
    return count;
}

std::size_t countClusters(const RigidSolver& state) {
    std::size_t count = 0;
    std::ranges::for_each(state.wrecks, [&](const auto& own) { count += own.second.clusters.size(); });
    return count;
}

std::array<int, 4> keyOfManifold(const btPersistentManifold& manifold) {
    const auto isCompound = [&](const btCollisionObject* own) { return own->getCollisionShape()->isCompound(); };
    const bool hasPoint = manifold.getNumContacts() > 0;
    return {manifold.getBody0()->getUserIndex(), manifold.getBody1()->getUserIndex(),
            hasPoint && isCompound(manifold.getBody0()) ? manifold.getContactPoint(0).m_index0 : -1,
            hasPoint && isCompound(manifold.getBody1()) ? manifold.getContactPoint(0).m_index1 : -1};
}

/// A ragdoll's hands and feet are thin and quick, and would get too far into a floor in the usual step.
double longestStep(const RigidSolver::SolverInput& input) {
    return std::ranges::any_of(input.ragdolls, [](const RagdollInput& own) { return own.settings.isLoose(); })
               ? 1.0 / 600
               : 1.0 / 192;
}

/// One frame of Bullet.
class BulletWorld {
public:
    BulletWorld(RigidSolver& state, const RigidSolver::SolverInput& from, const RigidSolver::SolverInput& to,
                float seconds, const RigidSolver::Guests& guests)
        : state_(&state), from_(&from), guests_(&guests), ticks_(std::max(guests.ticks, 1)),
          steps_(ticks_ *
                 stepsWithin(seconds / static_cast<float>(ticks_), longestStep(from), std::max(64 / ticks_, 1))),
          step_(seconds / static_cast<float>(steps_)),
          // Bullet's usual broad phase orders pairs by their addresses, so its results differ from run to run.
          broadPhase_(
              {-1e4F, -1e4F, -1e4F}, {1e4F, 1e4F, 1e4F},
              static_cast<unsigned>(to.bodies.size() + to.couplings.size() + countSegments(to) + countClusters(state)) +
                  2,
              nullptr, true) {
        [[maybe_unused]] static const ContactAddedCallback installed = gContactAddedCallback = smoothInnerEdges;
        btGImpactCollisionAlgorithm::registerAlgorithm(&dispatcher_);
        world_.setGravity({0, 0, 0});
        std::map<std::uint32_t, RigidSolver::Moving> earlier = std::exchange(state.bodies, {});
        for (const RigidSolver::Body& body : to.bodies) {
            const auto before = std::ranges::lower_bound(from.bodies, body.id, {}, &RigidSolver::Body::id);
            const bool isNew = before == from.bodies.end() || before->id != body.id;
            state.bodies[body.id] =
                isNew ? RigidSolver::Moving{tamePlacing(body.shape.world)} : std::move(earlier[body.id]);
            state.wrecks.contains(body.id) ? addWreck(isNew ? body : *before) : addBody(isNew ? body : *before, body);
        }
        std::map<std::uint32_t, std::array<Affine, 2>> held = std::exchange(state.hinges, {});
        for (const RigidSolver::Coupling& coupling : from.couplings) {
            const auto after = std::ranges::find(to.couplings, coupling.id, &RigidSolver::Coupling::id);
            if (after != to.couplings.end() && actors_.contains(coupling.first) &&
                !state.wrecks.contains(coupling.second) && coupling.first != coupling.second) {
                state.hinges.insert(held.extract(coupling.id));
                addCoupling(coupling, *after);
            }
        }
        std::map<std::uint32_t, RagdollState> fallen = std::exchange(state.ragdolls, {});
        for (const RagdollInput& ragdoll : to.ragdolls) {
            if (const auto before = std::ranges::find(from.ragdolls, ragdoll.id, &RagdollInput::id);
                before != from.ragdolls.end()) {
                RagdollState& own = state.ragdolls[ragdoll.id] = std::move(fallen[ragdoll.id]);
                ragdolls_.emplace_back(world_, own, *before, ragdoll, seconds);
            }
        }
        restoreContacts();
        if (guests.ticks > 0) {
            findTouchables();
        }
    }

    RigidSolver::Blows run() {
        for (int taken = 1; taken <= steps_; ++taken) {
            const float share = static_cast<float>(taken) / static_cast<float>(steps_);
            std::vector<Placing> starts;
            std::ranges::transform(touchables_, std::back_inserter(starts),
                                   [](const Touchable& own) { return fromBullet(own.body->getWorldTransform()); });
            for (auto& [id, actor] : actors_) {
                actor.body->isKinematicObject() ? lead(actor, share) : push(actor);
            }
            std::ranges::for_each(springs_, [this](const Spring& spring) { pull(spring); });
            std::ranges::for_each(ragdolls_, [&](BulletRagdoll& own) { own.drive(from_->forces, share, step_); });
            if (guests_->ticks > 0 && (taken - 1) % (steps_ / ticks_) == 0) {
                meetGuests((taken - 1) / (steps_ / ticks_), starts);
            }
            world_.stepSimulation(step_, 0);
            noteBlows();
        }
        keepState();
        state_->joints.clear();
        std::ranges::for_each(ragdolls_, [this](BulletRagdoll& own) { own.keepState(state_->joints); });
        return blows_;
    }

private:
    struct Actor {
        const RigidSolver::Body* from = nullptr; ///< Null for a coupling's stand-in.
        const RigidSolver::Body* to = nullptr;
        Trs start;
        Trs end;
        Vec3 centre = Vec3::Zero();
        std::shared_ptr<RigidShape> ownShape{};      ///< One that changes during the frame.
        std::unique_ptr<btCompoundShape> compound{}; ///< A cluster's.
        std::vector<const RigidShape*> shapes{};
        float massShare = 1;
        std::unique_ptr<btRigidBody> body{};
    };
    struct Spring {
        const CouplingSettings* settings;
        btRigidBody* first;
        btRigidBody* second;
    };

    static const RigidShape& shapeFor(Actor& actor, RigidSolver::Moving& moving) {
        const RigidSolver::Body& body = *actor.to;
        const Mesh& mesh = *body.shape.mesh;
        const Mesh& before = *actor.from->shape.mesh;
        const bool deforms = body.isScenery && before.points != mesh.points &&
                             before.points.size() == mesh.points.size() &&
                             !std::ranges::equal(before.points, mesh.points);
        const Vec3 scale = moving.isFree ? moving.placed.scale : actor.end.scale;
        if (deforms || !moving.shape || !moving.shape->isOf(mesh, scale, body.settings.shape, !body.isScenery)) {
            try {
                actor.ownShape = std::make_shared<RigidShape>(
                    body.shape.mesh, scale, deforms ? BodyShape::Mesh : body.settings.shape, !body.isScenery);
            } catch (const Error& error) {
                throw Error("%1 cannot collide. %2", inQuotes(body.name), error.what());
            }
            moving.shape = deforms || !actor.ownShape->isShareable() ? nullptr : std::exchange(actor.ownShape, {});
        }
        return moving.shape ? *moving.shape : *actor.ownShape;
    }

    void enter(std::uint32_t id, Actor actor, const btRigidBody::btRigidBodyConstructionInfo& info) {
        btRigidBody& body = *(actor.body = std::make_unique<btRigidBody>(info));
        body.setUserIndex(static_cast<int>(id));
        body.setActivationState(DISABLE_DEACTIVATION);
        if (info.m_mass == 0) {
            body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT |
                                   btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
        }
        world_.addRigidBody(&body);
        actors_.emplace(id, std::move(actor));
    }

    void addBody(const RigidSolver::Body& from, const RigidSolver::Body& to) {
        RigidSolver::Moving& moving = state_->bodies[to.id];
        const BodySettings& settings = from.settings;
        const bool wasFree = std::exchange(moving.isFree, settings.physics && !to.isScenery);
        Actor actor{&from, &to, moving.isFree ? moving.placed : tamePlacing(from.shape.world),
                    tamePlacing(to.shape.world)};
        const RigidShape& shape = shapeFor(actor, moving);
        actor.centre = shape.centre();
        actor.shapes = {&shape};
        btRigidBody::btRigidBodyConstructionInfo info(moving.isFree ? settings.mass : 0, nullptr, &shape.bullet());
        if (moving.isFree) {
            shape.bullet().calculateLocalInertia(settings.mass, info.m_localInertia);
        }
        info.m_startWorldTransform = bulletFrame(actor.start, actor.centre);
        if (moving.isFree && !wasFree) {
            // Bullet's velocity is that of the step just taken, so starting it half a step back makes arcs exact.
            moving.velocity +=
                settings.velocity -
                step_ / 2 * from_->forces.at(fromBullet(info.m_startWorldTransform.getOrigin())).acceleration;
            moving.spin += settings.spin;
        }
        enterMoving(to.id, std::move(actor), info, moving.velocity, moving.spin);
    }

    void enterMoving(std::uint32_t id, Actor actor, btRigidBody::btRigidBodyConstructionInfo info, const Vec3& velocity,
                     const Vec3& spin) {
        // Bullet multiplies those of a pair.
        info.m_friction = std::sqrt(actor.from->settings.friction);
        info.m_restitution = std::sqrt(actor.from->settings.bounce);
        const float thinnest = actor.shapes.front()->size().minCoeff();
        if (actor.from->fracture && info.m_mass > 0) {
            blows_[id];
        }
        enter(id, std::move(actor), info);
        btRigidBody& body = *actors_.at(id).body;
        body.setLinearVelocity(toBullet(velocity));
        body.setAngularVelocity(toBullet(spin));
        body.setCcdMotionThreshold(thinnest / 2);
        body.setCcdSweptSphereRadius(thinnest / 4);
    }

    void addWreck(const RigidSolver::Body& body) {
        const Wreck& wreck = state_->wrecks.at(body.id);
        for (const Wreck::Cluster& cluster : wreck.clusters) {
            Actor actor{.from = &body, .to = &body, .centre = cluster.centre, .massShare = cluster.share};
            for (const Index piece : cluster.pieces) {
                actor.shapes.push_back(wreck.fragments->pieces[piece].shape.get());
            }
            if (actor.shapes.size() > 1) {
                actor.compound = std::make_unique<btCompoundShape>();
                for (const RigidShape* shape : actor.shapes) {
                    actor.compound->addChildShape(toBullet(Placing{shape->centre() - cluster.centre}),
                                                  &shape->bullet());
                }
            }
            btRigidBody::btRigidBodyConstructionInfo info(cluster.share * body.settings.mass, nullptr,
                                                          actor.compound ? actor.compound.get()
                                                                         : &actor.shapes.front()->bullet());
            info.m_collisionShape->calculateLocalInertia(info.m_mass, info.m_localInertia);
            info.m_startWorldTransform = bulletFrame({cluster.placing.place, cluster.placing.rotation}, cluster.centre);
            enterMoving(cluster.id, std::move(actor), info, cluster.velocity, cluster.spin);
        }
    }

    void findTouchables() {
        for (const auto& [id, actor] : actors_) {
            if (actor.to && !actor.to->isScenery) {
                Touchable& own = touchables_.emplace_back(Touchable{actor.body.get(), {}, actor.from->settings});
                for (const RigidShape* shape : actor.shapes) {
                    own.parts.push_back({&shape->surface(), shape->centre() - actor.centre});
                }
            }
        }
        std::ranges::for_each(ragdolls_, [this](BulletRagdoll& own) { own.addTouchables(touchables_); });
    }

    void meetGuests(int tick, std::span<const Placing> starts) {
        const std::map<std::uint32_t, Placing> foreseen = std::exchange(state_->foreseen, {});
        std::vector<FreeBody> bodies;
        bodies.reserve(touchables_.size());
        for (const Touchable& own : touchables_) {
            FreeBody& body = bodies.emplace_back(own.lend(starts[bodies.size()], step_));
            body.foreseen = foreseen.contains(body.id) ? foreseen.at(body.id) : body.placing;
            state_->foreseen[body.id] = body.after(step_ * static_cast<float>(steps_) / static_cast<float>(ticks_));
        }
        guests_->tick(tick, bodies);
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            touchables_[index].takeBack(bodies[index]);
        }
    }

    /// A blow is all that one other body does in a step.
    void noteBlows() {
        std::map<std::pair<std::uint32_t, int>, Vec4> sums;
        for (int index = 0; index < dispatcher_.getNumManifolds() && !blows_.empty(); ++index) {
            const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(index);
            const std::array ids{manifold.getBody0()->getUserIndex(), manifold.getBody1()->getUserIndex()};
            for (int contact = 0; contact < 2 * manifold.getNumContacts(); ++contact) {
                const btManifoldPoint& point = manifold.getContactPoint(contact / 2);
                const Vec3 place = fromBullet(contact % 2 == 0 ? point.m_localPointA : point.m_localPointB);
                if (const auto id = static_cast<std::uint32_t>(ids.at(contact % 2)); blows_.contains(id)) {
                    sums.try_emplace({id, ids.at(1 - contact % 2)}, Vec4::Zero()).first->second +=
                        point.m_appliedImpulse * place.homogeneous();
                }
            }
        }
        for (const auto& [pair, sum] : sums) {
            if (RigidSolver::Blow& blow = blows_.at(pair.first); sum.w() > blow.impulse) {
                blow = {sum.w(), sum.hnormalized()};
            }
        }
    }

    void addCoupling(const RigidSolver::Coupling& from, const RigidSolver::Coupling& to) {
        const bool isAlone = !actors_.contains(from.second);
        const std::uint32_t standIn = ~from.id;
        if (isAlone) {
            btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, &nothing_);
            info.m_startWorldTransform = bulletFrame(tamePlacing(from.world));
            enter(standIn, {.start = tamePlacing(from.world), .end = tamePlacing(to.world)}, info);
        }
        const std::array ends{actors_.at(from.first).body.get(),
                              actors_.at(isAlone ? standIn : from.second).body.get()};
        if (ends[0]->isKinematicObject() && ends[1]->isKinematicObject()) {
            state_->hinges.erase(from.id);
            return;
        }
        if (from.settings.kind == CouplingKind::Spring) {
            springs_.push_back({&from.settings, ends[0], ends[1]});
            return;
        }
        const auto [kept, isNew] = state_->hinges.try_emplace(from.id);
        std::array<btTransform, 2> frames;
        for (std::size_t end = 0; end < 2; ++end) {
            if (isNew) {
                ends[end]
                    ->getWorldTransform()
                    .inverseTimes(bulletFrame(tamePlacing(from.world)))
                    .getOpenGLMatrix(kept->second[end].data());
            }
            frames[end].setFromOpenGLMatrix(kept->second[end].data());
        }
        btHingeConstraint& hinge = hinges_.emplace_back(*ends[0], *ends[1], frames[0], frames[1]);
        if (from.settings.limited) {
            hinge.setLimit(from.settings.low, std::max(from.settings.low, from.settings.high));
        }
        hinge.enableAngularMotor(from.settings.motor != 0, from.settings.motor, 1e3F);
        world_.addConstraint(&hinge, true);
    }

    /// Without the last frame's contact points and their impulses, stacks would shudder at every frame.
    void restoreContacts() {
        if (!state_->contacts) {
            return;
        }
        world_.performDiscreteCollisionDetection();
        for (int index = 0; index < dispatcher_.getNumManifolds(); ++index) {
            btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(index);
            const auto kept = state_->contacts->find(keyOfManifold(manifold));
            if (kept != state_->contacts->end()) {
                manifold.clearManifold();
                std::ranges::for_each(kept->second,
                                      [&](const btManifoldPoint& point) { manifold.addManifoldPoint(point, true); });
            }
        }
    }

    static void lead(Actor& actor, float share) {
        const Trs placed{actor.start.translation + share * (actor.end.translation - actor.start.translation),
                         slerp(actor.start.rotation, actor.end.rotation, share)};
        actor.body->setWorldTransform(bulletFrame(placed, actor.centre));
        if (actor.ownShape && actor.to->isScenery) {
            actor.ownShape->deform(*actor.from->shape.mesh, *actor.to->shape.mesh, share);
        }
    }

    void push(Actor& actor) const {
        btRigidBody& body = *actor.body;
        const BodySettings& settings = actor.from->settings;
        const Vec3 place = fromBullet(body.getWorldTransform().getOrigin());
        requireTame(place);
        const Push push = from_->forces.at(place);
        const Vec3 velocity =
            push.advanced(fromBullet(body.getLinearVelocity()),
                          settings.air + push.windiness / std::max(actor.massShare * settings.mass, 0.1F), step_);
        body.setLinearVelocity(toBullet(velocity));
        body.setAngularVelocity(body.getAngularVelocity() * std::exp(-(push.drag + settings.air) * step_));
    }

    /// A spring too stiff for the step is as stiff as the step allows.
    void pull(const Spring& spring) const {
        const auto& [settings, first, second] = spring;
        const Vec3 arm = fromBullet(second->getWorldTransform().getOrigin() - first->getWorldTransform().getOrigin());
        const float parting =
            arm.normalized().dot(fromBullet(second->getLinearVelocity() - first->getLinearVelocity()));
        const float most = 0.5F / ((first->getInvMass() + second->getInvMass()) * step_);
        const Vec3 impulse = (std::min(settings->stiffness * step_, most / step_) * (arm.norm() - settings->length) +
                              std::min(settings->damping * step_, most) * parting) *
                             arm.normalized();
        first->applyCentralImpulse(toBullet(impulse));
        second->applyCentralImpulse(toBullet(-impulse));
    }

    void keepState() {
        std::erase_if(state_->wrecks, [this](const auto& own) { return !state_->bodies.contains(own.first); });
        for (auto& [id, wreck] : state_->wrecks) {
            for (Wreck::Cluster& cluster : wreck.clusters) {
                const btRigidBody& body = *actors_.at(cluster.id).body;
                const auto [place, rotation] = fromBullet(body.getWorldTransform());
                cluster.placing = {place - rotation * cluster.centre, rotation};
                cluster.velocity = fromBullet(body.getLinearVelocity());
                cluster.spin = fromBullet(body.getAngularVelocity());
                requireTame(place + cluster.velocity + cluster.spin);
            }
        }
        for (auto& [id, moving] : state_->bodies) {
            const auto wreck = state_->wrecks.find(id);
            const Actor& actor = actors_.at(wreck == state_->wrecks.end() ? id : wreck->second.clusters.front().id);
            const auto [place, rotation] = fromBullet(actor.body->getWorldTransform());
            moving.placed =
                moving.isFree ? Trs{place - rotation * actor.centre, rotation, moving.placed.scale} : actor.end;
            moving.velocity = fromBullet(actor.body->getLinearVelocity());
            moving.spin = fromBullet(actor.body->getAngularVelocity());
            requireTame(moving.placed.translation + moving.velocity + moving.spin + rotation.vec());
        }
        RigidSolver::Contacts contacts;
        for (int index = 0; index < dispatcher_.getNumManifolds(); ++index) {
            const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(index);
            if (const int count = manifold.getNumContacts(); count > 0) {
                const btManifoldPoint* points = &manifold.getContactPoint(0);
                contacts.try_emplace(keyOfManifold(manifold), points, points + count);
            }
        }
        state_->contacts = std::make_shared<const RigidSolver::Contacts>(std::move(contacts));
    }

    RigidSolver* state_;
    const RigidSolver::SolverInput* from_;
    const RigidSolver::Guests* guests_;
    int ticks_;
    int steps_;
    float step_;
    RigidSolver::Blows blows_;
    std::vector<Touchable> touchables_;
    // The world is declared last, since its destructor still uses the others.
    btEmptyShape nothing_;
    std::map<std::uint32_t, Actor> actors_;
    std::deque<btHingeConstraint> hinges_;
    std::vector<Spring> springs_;
    std::deque<BulletRagdoll> ragdolls_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    bt32BitAxisSweep3 broadPhase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadPhase_, &solver_, &configuration_};
};

} // namespace

RigidSolver RigidSolver::start(const SolverInput& input) {
    RigidSolver state;
    for (const Body& body : input.bodies) {
        state.bodies[body.id] = {tamePlacing(body.shape.world)};
    }
    return state;
}

RigidSolver::Blows RigidSolver::step(const SolverInput& from, const SolverInput& to, float seconds,
                                     const Guests& guests) {
    if (const std::size_t count = to.bodies.size() + countClusters(*this); count > mostBodies) {
        throw Error("There are %1 rigid bodies and colliders, and the limit is %2.", count, mostBodies);
    }
    return BulletWorld(*this, from, to, seconds, guests).run();
}

std::size_t RigidSolver::bytes() const {
    return (bodies.size() + joints.size() + countClusters(*this)) * 2 * sizeof(Moving) +
           (contacts ? contacts->size() * 4 * sizeof(btManifoldPoint) : 0);
}

} // namespace inbetween
