#pragma once

#include "core/base/progress.h"
#include "core/tracking/tracks.h"

#include <span>

namespace inbetween {

struct SolvingJob {
    std::span<const FeatureTrack> tracks;
    int frames;
    Eigen::Vector2i size;             ///< Of the footage, in pixels.
    std::optional<float> focalLength; ///< If it is known.
};

/// Incremental structure from motion, on keyframes. It takes the simplest camera that explains the tracks: on a tripod
/// or moving, with a fixed lens or a zoom. Throws an Error that gives the reason, if the tracks fit none or do not
/// settle which.
CameraSolution solveCamera(const SolvingJob& job, const ProgressSpan& progress);

} // namespace inbetween
