#pragma once

#include "core/base/progress.h"
#include "core/image/footage.h"
#include "core/tracking/tracks.h"

namespace inbetween {

/// Finds corners all over the footage, and follows each for as long as it shows.
std::vector<FeatureTrack> followFeatures(const Footage& footage, const ProgressSpan& progress);

/// Follows the feature at one place, forward and back. Throws an Error if there is nothing there to follow.
FeatureTrack followFeature(const Footage& footage, int frame, const Vec2& place);

} // namespace inbetween
