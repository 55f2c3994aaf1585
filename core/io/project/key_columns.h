#pragma once

#include "core/animation/curve.h"
#include "core/io/project/json.h"

// Captured and baked keys are saved as columns of bytes, which are a quarter of the size of text, and quicker to read.
// `neighbour` is the curve before in the same track, or null. Its times are not saved twice.

namespace inbetween {

/// Whether a curve has a key on about every frame.
bool isDense(const Curve& curve);
/// Whether columns can hold it: it has keys, and none with weights, an easing or a purpose.
bool fitsColumns(const Curve& curve);

void saveColumns(const Curve& curve, const Curve* neighbour, Interpolation usual, Json& json);
/// Throws an Error if the columns do not fit together, or hold what no key can.
std::vector<Key> loadColumns(const Json& json, const Curve* neighbour, Interpolation usual);

} // namespace inbetween
