#pragma once

#include "core/animation/key_list.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace inbetween {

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
    KeyList keys; ///< In time order, more than `sameTime` apart, with `refreshTangents` applied.
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;
    std::optional<Noise> noise{};

    bool operator==(const Curve&) const = default;
};

/// Times closer than this many seconds are one time. It absorbs key times that a file stored as floats.
constexpr double sameTime = 1e-4;

/// The index of the key at `time`, in a `KeyList` or any other sorted keys.
template <class Keys>
std::optional<std::size_t> keyAt(const Keys& keys, double time) {
    const auto key = std::ranges::lower_bound(keys, time - sameTime, {}, &Key::time);
    if (key == std::ranges::end(keys) || key->time > time + sameTime) {
        return std::nullopt;
    }
    return key - std::ranges::begin(keys);
}

/// The index of the last key at or before `time`, or 0. `hint` is tried first.
std::size_t spanAt(const KeyList& keys, double time, std::size_t hint = 0);

/// The duration that a handle's weight is a share of. The outer handles of a curve borrow the span on the other side.
double handleSpan(const KeyList& keys, std::size_t index, bool outgoing);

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
