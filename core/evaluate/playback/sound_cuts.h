#pragma once

#include "core/base/progress.h"
#include "core/document/document.h"

namespace inbetween {

/// Whether any sound has a place or a trigger. The next two then evaluate the scene, and wait for its solvers.
bool hasStagedSounds(const Document& document);

/// The sounds of a clip that are not muted.
std::vector<CutSound> soundsOfClip(const Document& document, ClipId clip, const Progress& progress = {});
/// The same for the sequence, in its own time: its sounds, and those of each shot's clip for as long as the shot lasts.
std::vector<CutSound> soundsOfSequence(const Document& document, const Progress& progress = {});

} // namespace inbetween
