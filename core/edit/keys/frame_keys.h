#pragma once

#include "core/document/transform.h"
#include "core/edit/context.h"

namespace inbetween {

/// Replaces a channel's keys in a range by straight ones, a value for each frame, unless it has those values already.
void keyEveryFrame(Document& document, const EditContext& context, const Channel& channel, FrameRange range,
                   std::span<const Vec4> values);
void keyEveryFrame(Document& document, const EditContext& context, ObjectId object, FrameRange range,
                   std::span<const Transform> transforms);

/// Keys a channel as it plays, with fixed handles, so that what is keyed on one side of that time leaves the other side
/// as it is. A curve that repeats first gets keys of its own throughout the clip.
void pinCurve(Document& document, const EditContext& context, const Channel& channel);
/// Makes a channel's keys at the context's time hold until the next.
void holdKeys(Document& document, const EditContext& context, const Channel& channel);

/// Every clip, with those that play others after those that they play. Keyed in this order, a clip needs keys only
/// where it changes what it plays.
std::vector<ClipId> clipsInKeyingOrder(const Document& document);

/// Transforms of frames in a row, with angles that go on from each to the next and do not wrap.
std::vector<Transform> woundOn(std::vector<Transform> transforms);

} // namespace inbetween
