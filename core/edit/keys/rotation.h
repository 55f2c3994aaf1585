#pragma once

#include "core/edit/context.h"
#include "core/edit/keys/key_selection.h"

namespace inbetween {

/// Changes how an object's rotation is held. Its pose stays the same at every key of every clip, and when it has none.
/// A span that turns half way round or more gets keys between, since other forms would take the short way.
/// Throws an Error if a driver reads or sets a property that would go out of use.
void setRotationMode(Document& document, ObjectId object, RotationMode mode);

/// Gives the keys of the Euler tracks among these the angles nearest to the key before, which keeps every pose and
/// removes flips and whole turns between them.
void filterEuler(Document& document, const EditContext& context, const KeySelection& selection);

/// The runs of frames on which a track of Euler angles is within ten degrees of gimbal lock. None for other tracks,
/// or for baked ones.
std::vector<FrameRange> gimbalLockedFrames(const Document& document, const Channel& channel, const Track& track,
                                           FrameRange range);

/// Changes to the first Euler order that keeps the context's layer clear of gimbal lock, or else to a quaternion.
RotationMode cureGimbalLock(Document& document, const EditContext& context, ObjectId object);

} // namespace inbetween
