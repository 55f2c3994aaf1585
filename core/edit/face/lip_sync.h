#pragma once

#include "core/edit/face/face.h"
#include "core/face/coarticulation.h"

namespace inbetween {

MouthMapping mouthMappingOf(const Face& face);

/// Gives one of the clip's sounds other speech, and keys its speaker's jaw and lips again near what has changed. Keys
/// elsewhere stay as the artist has left them.
void setSpeech(Document& document, const EditContext& context, std::size_t sound, Speech speech);

/// Moves the keys of what a sound says, for a sound that is about to move by whole frames.
void moveSpeechKeys(Document& document, const EditContext& context, const Sound& sound, int frames);

} // namespace inbetween
