#pragma once

#include "core/edit/context.h"
#include "core/edit/keys/key_selection.h"

namespace inbetween {

/// What stays the same when the frame rate changes.
enum class KeptTiming : std::uint8_t { Seconds, Frames };

void setRate(Document& document, const Rate& rate, KeptTiming keep);

/// Starts a plate on the frame that is nearest to a time, and takes its camera's keys and its sound along.
void movePlate(Document& document, const Channel& start, float seconds);

/// Inserts time just after the context's, moving the later keys of these curves along. A negative amount takes time
/// out, with the keys in it. With `markers`, the clip's markers and cuts move too.
void ripple(Document& document, const EditContext& context, const KeySelection& curves, double seconds, bool markers);

/// The end that was not moved gives way if the two would cross.
void setRange(Document& document, ClipId clip, FrameRange range);
void setRangeEnd(Document& document, ClipId clip, int FrameRange::* end, int frame);

} // namespace inbetween
