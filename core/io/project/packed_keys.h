#pragma once

#include "core/animation/curve.h"
#include "core/io/project/json.h"

// Captured and baked keys are saved as columns of bytes, which are a quarter of the size of text, and quicker to read.
// `neighbour` is the curve before in the same track, or null. Its times are not saved twice.

namespace inbetween {

/// Whether a curve has a key on about every frame, and none with weights or an easing.
bool isPackable(const Curve& curve);

void packKeys(const Curve& curve, const Curve* neighbour, Interpolation usual, Json& json);
/// Throws an Error if the columns do not fit together, or hold what no key can.
std::vector<Key> unpackKeys(const Json& json, const Curve* neighbour, Interpolation usual);

} // namespace inbetween
