#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// What stays the same when the frame rate changes.
enum class Keep : std::uint8_t { Seconds, Frames };

void setRate(Document& document, const Rate& rate, Keep keep);

/// The end that was not moved gives way if the two would cross.
void setRange(Document& document, ClipId clip, FrameRange range);

} // namespace inbetween
