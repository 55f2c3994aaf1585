#pragma once

#include "core/tracking/solver/reconstruction.h"

namespace inbetween {

/// Frames that differ enough from each other to be worth adjusting, with the first and the last. Throws an Error where
/// too few tracks lead from one frame to the next.
std::vector<int> chooseKeyframes(std::span<const FeatureTrack> tracks, int frames);

/// Solves the run of keyframes that shows most depth. Several motions and focal lengths fit any two views, above all
/// those of a plane, so each is tried on the whole run. `blank` has no views, and a focal length if that `isKnown`.
Reconstruction startMoving(const Reconstruction& blank, std::span<const int> keyframes, bool isKnown);

} // namespace inbetween
