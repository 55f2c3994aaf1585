#pragma once

#include "core/dynamics/environment.h"
#include "core/math/rotation.h"
#include "core/rigging/chain.h"

namespace inbetween {

class Obstacles;

/// A rigid body as other solvers meet it, for one tick. It coasts at the velocities that it came with, and what they do
/// to it is kept apart from those, to be handed back.
struct FreeBody {
    struct Part {
        const Obstacles* surface; ///< Still, about its own origin.
        Vec3 offset;              ///< From the centre of mass.
    };

    std::uint32_t id = 0;
    std::vector<Part> parts{};
    ContactMaterial material{};
    Placing placing{};  ///< Of its centre of mass, as the tick starts.
    Placing foreseen{}; ///< Where it was coasting to in the last tick, which is what others have kept clear of.
    Vec3 velocity = Vec3::Zero();
    Vec3 spin = Vec3::Zero();
    double inverseMass = 0;
    Eigen::Matrix3d inverseInertia = Eigen::Matrix3d::Zero();

    Vec3d kick = Vec3d::Zero(); ///< The changes of its velocity and its spin.
    Vec3d twist = Vec3d::Zero();
    Vec3d shift = Vec3d::Zero(); ///< How far those have moved and turned it.
    Vec3d turn = Vec3d::Zero();

    Placing after(float seconds) const {
        return {placing.place + seconds * velocity, fromRotationVector(seconds * spin) * placing.rotation};
    }
    Vec3d armTo(const Vec3& point) const { return (point - placing.place).cast<double>(); }
    Vec3d kickAt(const Vec3& point) const { return kick + twist.cross(armTo(point)); }
    Vec3d shiftAt(const Vec3& point) const { return shift + turn.cross(armTo(point)); }

    /// Begins a step.
    void drift(double step) {
        shift += step * kick;
        turn += step * twist;
    }
    /// Changes its velocities as from the start of the step.
    void accelerate(const Vec3d& linear, const Vec3d& angular, double step) {
        kick += linear;
        twist += angular;
        shift += step * linear;
        turn += step * angular;
    }
    /// Changes the velocity of a particle relative to a point of the body, by equal and opposite impulses. Gives the
    /// share of that change which falls to the particle.
    double exchange(const Vec3& point, const Vec3d& change, double particleMass, double step) {
        const Vec3d lever = armTo(point).cross(change);
        const Vec3d angular = inverseInertia * lever;
        const double reduced =
            1 / (1 / particleMass + inverseMass + lever.dot(angular) / (change.squaredNorm() + 1e-30));
        accelerate(-reduced * inverseMass * change, -reduced * angular, step);
        return reduced / particleMass;
    }
};

} // namespace inbetween
