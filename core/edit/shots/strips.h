#pragma once

#include "core/edit/context.h"

namespace inbetween {

// A strip is given by its place in its clip's list. Each of these leaves that list in order.

/// Plays another clip after the last strip of a performer's track, or of the whole scene's, with a short cross-fade.
/// The range is made to hold it. A character goes on from where it was, in step, and gets a copy of a clip that is
/// another character's. Throws an Error if a clip would play itself, or moves nothing of the performer.
void appendStrip(Document& document, const EditContext& context, ClipId played, ObjectId performer = {});
/// Replaces a strip, or removes it when given none. A strip lasts at least a frame.
void setStrip(Document& document, ClipId clip, std::size_t index, std::optional<Strip> strip);

/// Makes a strip play once more. Later strips of its track, and the end of the range, move along.
void loopStrip(Document& document, ClipId clip, std::size_t index);
/// Into two that together play as it did. Throws an Error unless the time is inside it.
void splitStrip(Document& document, ClipId clip, std::size_t index, double time);
/// Moves a character's strip to where its feet are in step with the strip before.
void matchStrip(Document& document, ClipId clip, std::size_t index);

/// Its start moves, and what it plays at any time stays.
Strip trimmed(Strip strip, double seconds);
Strip reversed(Strip strip);
/// It starts as it did, and ends sooner or later. The speed is above zero, whichever way it plays.
Strip atSpeed(Strip strip, double speed);
/// A straight time warp, with a key at each end.
Curve evenWarp(const Strip& strip);

/// Keys the clip's base as its strips play, and removes them: those of one track, or all.
void bakeStrips(Document& document, const EditContext& context, const std::optional<ObjectId>& performer);

} // namespace inbetween
