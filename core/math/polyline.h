#pragma once

#include "core/math/spline.h"

namespace inbetween {

using Polyline = std::vector<Vec3d>;

enum class Smoothing : std::uint8_t {
    Average,     ///< Each pass moves a point half way to the middle of its neighbours. It shrinks bends.
    CubicFit,    ///< The same, toward the cubic through its four neighbours. It keeps bends.
    Convolution, ///< One pass of a tent-shaped kernel.
};

/// `amount` is the number of passes, or how many points the kernel reaches on each side. Open ends stay where they are.
Polyline smoothed(Polyline points, bool closed, Smoothing method, int amount);

/// The distance along the line to each point.
std::vector<double> distancesAlong(std::span<const Vec3d> points);

/// A line through `count` points that are evenly spaced along another, from end to end.
Polyline resampled(std::span<const Vec3d> points, std::size_t count);

struct FittedKnot {
    Knot knot;
    std::size_t source; ///< The point that it lies on.
};

/// Few Bézier knots whose spline stays within `tolerance` of each point. Sharp corners stay sharp.
std::vector<FittedKnot> fitBezier(std::span<const Vec3d> points, double tolerance);

} // namespace inbetween
