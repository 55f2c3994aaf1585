#pragma once

#include "core/edit/rig/baking.h"
#include "core/edit/rig/character.h"

#include <optional>

namespace inbetween {

// Building a skeleton. A joint that these make has its place in its offset, so its channels are zero at rest.

/// Changes where joints rest. Their children, the meshes that are skinned to them and all keys stay as they are.
void setRestWorlds(Document& document, const Request& request, const WantedWorlds& wanted);

/// Takes joints' places at rest through a map of the world, and turns their axes with it.
void moveRestJoints(Document& document, const Request& request, std::span<const ObjectId> joints, const Affine& map);

/// At a place in the world, under a parent that may be null. A parent that had no bone is pointed at it.
ObjectId addJointAt(Document& document, const Request& request, ObjectId parent, const Vec3& place);

/// Half way along the bone that leads to a joint. Throws an Error if there is none.
ObjectId insertJoint(Document& document, const EditContext& context, ObjectId joint);

/// Points each joint's Y along its bone, with X the way that it bends. Throws an Error for one that has keys.
void orientJoints(Document& document, const Request& request, std::span<const ObjectId> joints);

/// Copies joints, and those under them, to the other side. Gives the copies of the topmost.
ObjectIds mirrorJoints(Document& document, const Request& request, std::span<const ObjectId> joints);

/// Makes the joints' present pose their rest pose.
void setRestPose(Document& document, const Request& request, std::span<const ObjectId> joints);

/// The name with its left and right exchanged. Nothing for one that names no side.
std::optional<std::string> oppositeName(std::string name);

} // namespace inbetween
