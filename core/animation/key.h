#pragma once

#include "core/animation/easing.h"

namespace inbetween {

/// How a curve gets from a key to the next. Between quaternions, Linear is slerp, Eased is slerp with eased timing,
/// Bezier is glTF's normalised cubic, and Squad is a smooth spherical spline. Between numbers, Squad acts as Bezier.
enum class Interpolation : std::uint8_t { Step, Linear, Bezier, Eased, Squad };

/// Where the slopes of a key's handles come from.
enum class Tangents : std::uint8_t {
    Auto,    ///< Smooth, but never overshooting a neighbour.
    Smooth,  ///< Catmull-Rom.
    Flat,    ///< Level.
    Linear,  ///< Each points at its neighbour.
    Aligned, ///< Set by hand, in one line.
    Broken,  ///< Set by hand, each on its own.
};

/// Handles are measured against the span beside them, so that they keep their shape when keys move.
struct Handle {
    static constexpr float unweighted = 1.0F / 3;

    /// A dragged handle stops at the next key. Splitting a span can make one this long, and still not run backward.
    static constexpr float longest = 4.0F / 3;

    float slope = 0;           ///< Value per second.
    float weight = unweighted; ///< The share of the span's duration that the handle reaches over.

    bool operator==(const Handle&) const = default;
};

/// What a key is to the animator. It changes only how the key is shown.
enum class KeyPurpose : std::uint8_t { Plain, Extreme, Breakdown };

struct Key {
    double time = 0; ///< Seconds.
    float value = 0;
    Handle in{};
    Handle out{};
    Interpolation interpolation = Interpolation::Bezier; ///< Of the span that starts here.
    Tangents tangents = Tangents::Auto;
    bool weighted : 1 = false; ///< Whether dragging a handle changes its length too.
    EaseSide side : 2 = EaseSide::Out;
    KeyPurpose purpose : 2 = KeyPurpose::Plain;
    Easing easing = Easing::Sine; ///< With `side`, shapes an Eased span.

    bool operator==(const Key&) const = default;
};

} // namespace inbetween
