#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"
#include "core/evaluate/frame.h"
#include "core/math/polyline.h"

namespace inbetween {

struct BodyPosing {
    bool plants = true; ///< The feet that are on the ground stay there.
    bool balances = true;
    bool mirrors = false;  ///< The other hand or foot does the same, in a mirror.
    Shared<Frame> scene{}; ///< For the ground, if it has been evaluated already.
};

/// Whether a joint is a hand, a foot or a part of the trunk of a character that has limbs.
bool posesWholeBody(const Character& character, ObjectId joint);

/// The few that a pose is made with: the hands, the feet, the hips, the chest and the head.
ObjectIds leadingJoints(const Character& character);

// With auto-key on, each of these keys the whole character. Pinned joints hold, as do hands that are in IK.

/// Takes such a joint toward a place, and gives how far short it stays.
float dragBody(Document& document, const EditContext& context, ObjectId joint, const Vec3& place,
               const BodyPosing& posing);

/// Moves the whole character, feet and all, and tips it forward by an angle about its centre of mass.
void carryBody(Document& document, const EditContext& context, const Character& character, const Vec3& shift,
               float angle, const BodyPosing& posing);

/// Gives the spine, or the limb or the tail that `part` belongs to, the shape of a stroke as it is seen along `normal`.
void poseAlongStroke(Document& document, const EditContext& context, ObjectId part, const Polyline& stroke,
                     const Vec3& normal, const BodyPosing& posing);

/// The joint that an object is or poses, as a place in the character's list. Any other object gives the hips.
std::size_t jointPosedBy(const Document& document, const Character& character, ObjectId object);

} // namespace inbetween
