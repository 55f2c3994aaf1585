#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Replaces a channel's keys in a range by straight ones, a value for each frame, unless it has those values already.
void keyEveryFrame(Document& document, const EditContext& context, const Channel& channel, FrameRange range,
                   std::span<const Vec4> values);
void keyEveryFrame(Document& document, const EditContext& context, ObjectId object, FrameRange range,
                   std::span<const Transform> transforms);

/// Every clip, with those that play others after those that they play. Keyed in this order, a clip needs keys only
/// where it changes what it plays.
std::vector<ClipId> clipsInKeyingOrder(const Document& document);

} // namespace inbetween
