#pragma once

#include "core/edit/context.h"

#include <functional>

namespace inbetween {

/// Few keys that give a value as it is on each frame of a range, to within rounding, and nearly so between frames.
Track fittedTrack(const Property& property, const Rate& rate, FrameRange range,
                  const std::function<Vec4(double)>& numbersAt);

/// A clip's range, and as far beyond it as any of its keys or strips lie. Throws an Error if that is too long to key.
FrameRange animatedRange(const Document& document, const Clip& clip);

} // namespace inbetween
