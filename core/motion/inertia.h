#pragma once

#include "core/figure/voxel_solid.h"
#include "core/motion/body.h"

namespace inbetween {

/// A point of a character's surface at rest, and the joint that mostly holds it.
struct SkinPoint {
    Vec3 position;
    std::size_t joint;
};

/// Gives each joint the mass and the hull of the flesh that is nearest to its points, at the density of water. A
/// surface that encloses nothing gives an average person's shares instead (de Leva 1996), laid along the bones.
void weighBody(Body& body, std::span<const Facet3> surface, std::vector<SkinPoint> points);

float massOf(const Body& body);
Vec3 centreOfMass(const Body& body, const BodyPose& pose);

/// The inertia of a mass at an arm's length from the point that it is taken about.
inline Mat3 pointInertia(float mass, const Vec3& arm) {
    return mass * (arm.squaredNorm() * Mat3::Identity() - arm * arm.transpose());
}

} // namespace inbetween
