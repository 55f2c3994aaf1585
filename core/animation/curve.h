#pragma once

#include "core/animation/easing.h"

#include <optional>
#include <span>
#include <vector>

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

enum class Extrapolation : std::uint8_t { Hold, Linear, Cycle, CycleWithOffset, Mirror };

/// Smooth random wobble added to a curve, leaving its keys alone.
struct Noise {
    float amplitude = 0.1F;
    float frequency = 4; ///< Wobbles per second.
    int octaves = 2;
    int seed = 1;

    bool operator==(const Noise&) const = default;
};

/// One number over time.
struct Curve {
    std::vector<Key> keys; ///< In time order, more than `sameTime` apart, with `refreshTangents` applied.
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;
    std::optional<Noise> noise{};

    bool operator==(const Curve&) const = default;
};

/// Times closer than this many seconds are one time. It absorbs key times that a file stored as floats.
constexpr double sameTime = 1e-4;

/// The index of the key at `time`.
std::optional<std::size_t> keyAt(std::span<const Key> keys, double time);

/// The index of the last key at or before `time`, or 0. `hint` is tried first.
std::size_t spanAt(std::span<const Key> keys, double time, std::size_t hint = 0);

/// The duration that a handle's weight is a share of. The outer handles of a curve borrow the span on the other side.
double handleSpan(std::span<const Key> keys, std::size_t index, bool outgoing);

/// The parameter at which the Bézier span between two keys reaches a time.
double bezierParameter(const Key& from, const Key& to, double time);

/// The value between two neighbouring keys.
float interpolate(const Key& from, const Key& to, double time);

/// A time taken back into the keyed range by a curve's extrapolation.
struct FoldedTime {
    double time = 0;   ///< Outside the keyed range only for Linear extrapolation.
    double cycles = 0; ///< How many times the rise from the first key to the last is to be added.
};

FoldedTime fold(const Curve& curve, double time);

/// The value of a curve that has keys. `span` is a guess at the span that holds `time`, and is set to it, so that
/// curves that share their times search once.
float sample(const Curve& curve, double time, std::size_t& span);
float sample(const Curve& curve, double time);

float sample(const Noise& noise, double time);
/// The values at `first` and at each `step` after it, several times faster than one by one. For drawing.
void sampleEvenly(const Curve& curve, double first, double step, std::span<float> values);

} // namespace inbetween
