#pragma once

#include "core/math/rail.h"

namespace inbetween {

enum class SectionMode : std::uint8_t {
    Column, ///< Sections turn with the curve, on its rotation-minimising frames.
    Ribbon, ///< Sections stay upright: they turn only about Y, and not at all if the axis is vertical.
};

/// How a straight axis is laid along a curve.
struct CurveFit {
    Vec3 start;
    Vec3 axis;       ///< Of unit length.
    float scale = 1; ///< Metres of the curve for each metre of the axis.
    float slide = 0; ///< The distance along the curve at which `start` lands.
    SectionMode mode = SectionMode::Column;
};

/// Past the ends of an open curve, points go straight on.
void deformAlongCurve(std::span<Vec3> points, const Rail& rail, const CurveFit& fit);

} // namespace inbetween
