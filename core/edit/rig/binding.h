#pragma once

#include "core/base/progress.h"
#include "core/edit/context.h"
#include "core/edit/rig/character.h"

namespace inbetween {

/// Skins a mesh to a skeleton as both are now, with automatic weights, in place of any skin that it had. Its transform
/// goes into its offset. Throws an Error if that has keys.
void bindSkin(Document& document, const EditContext& context, ObjectId mesh, ObjectId skeleton, Progress& progress);

// These are for a stored mesh with a skin.

/// One for each point. The other joints share what is left.
void setJointWeights(Document& document, ObjectId mesh, ObjectId joint, std::span<const float> weights);

/// Copies weights from the points that have `cover` to their mirror images.
void mirrorWeights(Document& document, const Request& request, ObjectId mesh, std::span<const float> cover);
void mirrorWeightsFromSide(Document& document, const Request& request, ObjectId mesh, bool left);

/// Keeps each point's strongest influences, and makes them sum to one.
void normaliseWeights(Document& document, ObjectId mesh, std::size_t most);

/// Gives an object another's points, faces and materials, and deletes that one. Each new point takes the weights, masks
/// and shapes of the nearest place on the old surface, with both at rest.
void swapMesh(Document& document, const EditContext& context, ObjectId object, ObjectId update);

/// Before objects are deleted: hands what was skinned to any joint among or under them to the nearest joint that stays.
void releaseJoints(Document& document, const Request& request, std::span<const ObjectId> objects);

} // namespace inbetween
