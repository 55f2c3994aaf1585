#pragma once

#include "core/document/document.h"

namespace inbetween {

/// The sounds of a clip that are not muted.
std::vector<CutSound> soundsOfClip(const Clip& clip);

/// The same for the sequence, in its own time: its sounds, and those of each shot's clip for as long as the shot lasts.
std::vector<CutSound> soundsOfSequence(const Document& document);

} // namespace inbetween
