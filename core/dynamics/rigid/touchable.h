#pragma once

#include "core/dynamics/obstacles.h"
#include "core/dynamics/rigid/bullet_types.h"

#include <btBulletDynamicsCommon.h>

namespace inbetween {

/// A body of a Bullet world that other solvers collide with.
struct Touchable {
    btRigidBody* body;
    std::vector<FreeBody::Part> parts;
    ContactMaterial material;

    /// Once it has been pushed or led for the first step of a tick. `start` is where it was before that.
    FreeBody lend(const Placing& start, float step) const {
        FreeBody lent{static_cast<std::uint32_t>(body->getUserIndex()),
                      parts,
                      material,
                      start,
                      start,
                      fromBullet(body->getLinearVelocity()),
                      fromBullet(body->getAngularVelocity()),
                      body->getInvMass()};
        for (int row = 0; row < 3; ++row) {
            lent.inverseInertia.row(row) = fromBullet(body->getInvInertiaTensorWorld()[row]).cast<double>();
        }
        if (body->isKinematicObject()) {
            const Placing led = fromBullet(body->getWorldTransform());
            lent.velocity = (led.place - start.place) / step;
            lent.spin = rotationVector(led.rotation * start.rotation.conjugate()) / step;
        }
        return lent;
    }

    void takeBack(const FreeBody& lent) const {
        if (!body->isKinematicObject()) {
            body->setLinearVelocity(toBullet(Vec3(lent.velocity + lent.kick.cast<float>())));
            body->setAngularVelocity(toBullet(Vec3(lent.spin + lent.twist.cast<float>())));
        }
    }
};

} // namespace inbetween
