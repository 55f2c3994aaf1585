#pragma once

#include "core/animation/curve.h"
#include "core/math/types.h"

namespace inbetween {

/// A moment of some motion that a curve is to follow.
struct FitSample {
    double time = 0;
    float value = 0;
    float tolerance = 0;
    bool isKnot = false; ///< The motion may turn a corner here, so it is a good place for a key.
};

/// Few keys that pass within the tolerance of every sample. The samples are in order, and the first and the last are
/// knots. Each span is the longest whose cubic fits by least squares (after Schneider 1990), or a step where the motion
/// holds and then jumps. Keys lie on knots, unless no span reaches the next one.
Curve fitCurve(std::span<const FitSample> samples);

/// Joins on the curve that was fitted to the next stretch of the same motion, which starts where the last one ended.
void appendFitted(Curve& curve, const Curve& next);

/// The slopes at the ends of the cubic from the first sample to the last that is nearest to those between.
Vec2 fitSlopes(std::span<const FitSample> samples);

} // namespace inbetween
