#pragma once

#include "core/math/types.h"

#include <span>

namespace inbetween {

enum class PaceShape : std::uint8_t { Constant, Sine, SineWithMiddle, Cubic, ConstantAcceleration, Free };

/// A speed profile: maps the fraction of the time that has passed to the fraction of the path that is covered.
struct Pace {
    PaceShape shape = PaceShape::Constant; ///< Free is Constant, for time that is shaped elsewhere.
    /// The shares of the time spent speeding up and slowing down. If they overlap, both are shortened.
    double easeIn = 0.25;
    double easeOut = 0.25;

    bool hasEaseLengths() const {
        return shape == PaceShape::SineWithMiddle || shape == PaceShape::ConstantAcceleration;
    }

    /// Exactly 0 at 0 and 1 at 1, with continuous speed. Each further whole number is another lap.
    double operator()(double progress) const;
};

/// "Be at this place at this time."
struct Pin {
    double time = 0;
    Vec3 place = Vec3::Zero(); ///< In the path's own space. The nearest place on the path is meant.
    int point = -1;            ///< If the path has a point with this id, that is meant instead.

    bool operator==(const Pin&) const = default;
};

/// A control point of a remapping: a fraction of the path, and the fraction that it is mapped to.
struct Detour {
    double unpinned;
    double pinned;
};

/// Remaps a fraction of the path by a monotone C1 curve through the detours. The start and end of the lap stay, unless
/// a detour moves them. Detours are in order, and more than `sameTime` apart.
double throughDetours(std::span<const Detour> detours, double share);

} // namespace inbetween
