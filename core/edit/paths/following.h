#pragma once

#include "core/edit/context.h"
#include "core/edit/paths/journey.h"

namespace inbetween {

/// Sends objects along a path over the clip's range, upright and with their pivots on it. Their position and rotation
/// become offsets from the path, so those lose their keys in this clip. One that already follows a path only changes
/// to this one. Throws an Error that names the loop, if the path needs one of them.
void attachToPath(Document& document, const EditContext& context, std::span<const ObjectId> objects, ObjectId path);

/// Replaces the keys of an object's position by a new path and a free curve that give the same motion.
/// Throws an Error if it does not move.
ObjectId motionToPath(Document& document, const EditContext& context, ObjectId object);

/// Drives the rotation of a wheel by the distance that it or an ancestor has travelled along a path, so that its rim
/// does not slip. Throws an Error if nothing travels, or if none of its angles turns it about its axle.
void rollByDistance(Document& document, const EditContext& context, ObjectId wheel);

/// A free curve starts as the pace that it replaces. Any other pace straightens a free curve between its ends.
void setPace(Document& document, const Follower& follower, PaceShape shape);

/// Pins a follower to a distance along its path at the context's time, in place of any pin then. A place that is
/// within `reach` of one of the path's points goes with that point from now on.
void setPin(Document& document, const EditContext& context, const Follower& follower, double distance,
            double reach = 0);

/// Moves a pin to another time, or removes it. Throws an Error if another is there.
void retimePin(Document& document, const Follower& follower, std::size_t index, std::optional<double> time);

} // namespace inbetween
