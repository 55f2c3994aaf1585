#pragma once

#include "core/base/progress.h"
#include "core/face/voice.h"

namespace inbetween {

/// The phonemes of English speech, from a program of its own. The transcript may be empty. Throws an Error if it does
/// not fit the sound.
std::vector<Phoneme> hearEnglish(const Voice& voice, const std::string& transcript, const Progress& progress);

} // namespace inbetween
