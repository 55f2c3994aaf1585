#pragma once

#include "core/tracking/solver/growing.h"

namespace inbetween {

/// The simplest camera that explains most of the tracks, however well that is.
Reconstruction fitCamera(const Reconstruction& blank, int frames, const Adjustment& whole,
                         const ProgressSpan& progress);

/// Something large and rigid that moves explains its own tracks as well as the set does. So if many are left over, they
/// are solved too, and the set is whichever lies round the other. Or else they are the ground before a landscape, and
/// one moving camera explains both. `others` is to hold those tracks.
void chooseSet(Reconstruction& scene, Reconstruction blank, std::vector<FeatureTrack>& others, int frames,
               const Adjustment& whole);

} // namespace inbetween
