#pragma once

#include "core/motion/body.h"
#include "core/rigging/contacts.h"

namespace inbetween {

/// Takes the end of a limb, which is a place in `anatomy.limbs`, as near to a goal as it goes. Its middle points as it
/// did, or `naturalness` of the way round to where a relaxed one would.
void solveLimb(const Body& body, BodyPose& pose, std::size_t limb, const Goal& goal, float naturalness = 0);

/// For each limb, where its end is to be on each frame; or nothing for one that goes with the trunk.
using LimbGoals = std::vector<std::vector<Placing>>;

/// Those of the legs, as they are.
LimbGoals legGoalsOf(const Body& body, const BodyMotion& motion);

/// Solves the limbs on every frame. The body is lowered, with `ease` frames to either side, where a leg would not
/// reach.
void reachGoals(const Body& body, BodyMotion& motion, const LimbGoals& goals, int ease, float naturalness = 0);

/// For each limb, with frames counted from the first of a motion.
using LimbContacts = std::vector<std::vector<Contact>>;

/// Makes each planted hand and foot do as it did in `original`, at the spot where the changed motion has it in the
/// middle of that contact, or at an end of the motion that the contact touches. Given a ground, a foot is put on that.
void replant(const Body& body, BodyMotion& motion, const BodyMotion& original, const LimbContacts& contacts, int ease,
             const GroundHeight& ground = {});

/// The way from one pose to another. Hands and feet go straight, so one that is planted in both stays so.
BodyPose mixPoses(const Body& body, const BodyPose& from, const BodyPose& to, float share);

} // namespace inbetween
