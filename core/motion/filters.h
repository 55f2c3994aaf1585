#pragma once

#include "core/math/types.h"

#include <span>

namespace inbetween {

// For values on frames in a row.

/// Fits a parabola to the values round each, with Gaussian weights whose deviation is `width` frames (after Savitzky
/// and Golay 1964). So a steady fall or swing keeps its size, up to both ends.
void smoothSignal(std::span<Vec4> signal, float width);

/// Bridges the values that stand out by more than `least` from the curve through their neighbours, and by much more
/// than those bend. A spike may last two frames. It gives how many values it replaced.
std::size_t removeSpikes(std::span<Vec4> signal, float least);

/// Spreads a change over the values, so that the last is `stride` from the first, and eases their speeds together over
/// some frames at either end.
void closeLoop(std::span<Vec4> signal, const Vec4& stride, std::size_t ease);

} // namespace inbetween
