#pragma once

#include "core/edit/context.h"
#include "core/features/framework/constraint.h"

namespace inbetween {

/// Cameras and lights look along -Z, and models face +Z.
Forward forwardOf(const Object& object);

/// Gives an object a constraint of a type that has a "target", which may be null for now.
FeatureId addConstraint(Document& document, ObjectId object, const Schema& type, ObjectId target);

/// From the context's time on, the object is carried by `holder`, or by nothing for the null id.
void handOver(Document& document, const EditContext& context, ObjectId object, ObjectId holder);

/// Keys an object on every frame of the range where its constraints put it, and switches them off. They stay, so that
/// drivers still read the distance along a path. Throws an Error if it has none.
void bakeConstraints(Document& document, const EditContext& context, ObjectId object);

/// Removes a channel's keys from all layers of one clip.
void forgetInClip(Document& document, ClipId clip, const Channel& channel);

} // namespace inbetween
