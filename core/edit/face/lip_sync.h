#pragma once

#include "core/edit/face/face.h"
#include "core/face/coarticulation.h"

namespace inbetween {

/// Whether a phoneme of a sound lies in the part that is not trimmed away.
inline bool isHeard(const Sound& sound, const Phoneme& phoneme) {
    const double middle = (phoneme.start + phoneme.end) / 2;
    return middle >= sound.envelope.from && middle < sound.envelope.to;
}

MouthMapping mouthMappingOf(const Face& face);

/// For one of the clip's sounds that has been moved or trimmed, or says something else. Its speaker's jaw and lips are
/// keyed again near what has changed, and keys elsewhere stay as the artist has left them.
void keyChangeOfSpeech(Document& document, const EditContext& context, const Sound& before, const Sound& after);

/// Gives one of the clip's sounds other speech, and keys that change.
void setSpeech(Document& document, const EditContext& context, std::size_t sound, Speech speech);

} // namespace inbetween
