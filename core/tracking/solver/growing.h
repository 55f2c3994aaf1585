#pragma once

#include "core/base/progress.h"
#include "core/tracking/solver/bundle_adjustment.h"

namespace inbetween {

/// For a robust loss, in pixels.
double toleranceOf(const Reconstruction& scene);

/// Finds the points and judges them, adjusts all, and does the first two again.
void adjustAll(Reconstruction& scene, Adjustment adjustment);

/// Starts from the nearest view that there is.
void addView(Reconstruction& scene, int frame);

/// Adds the keyframes that it lacks, from the middle outward. Each adjusts the last few, and all are adjusted each time
/// that their number has grown by half. It gives up once half of the errors pass `hopeless`.
void grow(Reconstruction& scene, std::vector<int> keyframes, const Adjustment& whole, const ProgressSpan& progress,
          double hopeless = HUGE_VAL);

} // namespace inbetween
