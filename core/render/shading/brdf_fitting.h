#pragma once

#include "core/features/scene/material.h"

namespace inbetween {

/// Least squares on the square root of the reflected light, over directions that both the highlight and the rest have
/// their share of.
BrdfFit fitPhysical(const MeasuredBrdf& brdf);

} // namespace inbetween
