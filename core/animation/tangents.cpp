#include "core/animation/tangents.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// The chord that lies beyond one end of a curve, given the chords at that end and at the other.
Chord chordBeyond(const Curve& curve, Extrapolation own, Extrapolation opposite, Chord ownEnd, Chord otherEnd) {
    // Both ends of a loop are the same seam, even if the curve repeats in one direction only.
    const Extrapolation mode = own == Extrapolation::Hold && opposite != Extrapolation::Linear ? opposite : own;
    switch (mode) {
    case Extrapolation::Linear:
        return ownEnd;
    case Extrapolation::Mirror:
        return {ownEnd.duration, -ownEnd.rise};
    case Extrapolation::CycleWithOffset:
        return otherEnd;
    case Extrapolation::Cycle:
        if (std::abs(curve.keys.back().value - curve.keys.front().value) <= 1e-3 * std::abs(ownEnd.rise)) {
            return otherEnd;
        }
        return ownEnd;
    case Extrapolation::Hold:
        break;
    }
    return {};
}

double catmullRomSlope(const Chord& before, const Chord& after) {
    return (before.rise + after.rise) / (before.duration + after.duration);
}

/// A Bézier span stays between its keys when its handles do, which for handles of a third is the limit of
/// Fritsch and Carlson (1980): three times the chord's slope.
double autoSlope(const Key& key, const Chord& before, const Chord& after) {
    if (before.rise * after.rise <= 0) {
        return 0;
    }
    const double limit = std::min(std::abs(before.slope()) / std::max(key.in.weight, Handle::unweighted),
                                  std::abs(after.slope()) / std::max(key.out.weight, Handle::unweighted));
    return std::clamp(catmullRomSlope(before, after), -limit, limit);
}

} // namespace

void setSlopes(Key& key, const Chord& before, const Chord& after) {
    switch (key.tangents) {
    case Tangents::Auto:
        key.in.slope = key.out.slope = static_cast<float>(autoSlope(key, before, after));
        break;
    case Tangents::Smooth:
        key.in.slope = key.out.slope = static_cast<float>(catmullRomSlope(before, after));
        break;
    case Tangents::Flat:
        key.in.slope = key.out.slope = 0;
        break;
    case Tangents::Linear:
        key.in.slope = static_cast<float>((before.duration > 0 ? before : after).slope());
        key.out.slope = static_cast<float>((after.duration > 0 ? after : before).slope());
        break;
    case Tangents::Aligned:
    case Tangents::Broken:
        break;
    }
}

void refreshTangents(Curve& curve) {
    std::vector<Key>& keys = curve.keys;
    if (keys.size() < 2) {
        for (Key& key : keys) {
            setSlopes(key, {1, 0}, {1, 0});
        }
        return;
    }
    const auto chordAfter = [&keys](std::size_t index) -> Chord {
        return {keys[index + 1].time - keys[index].time, keys[index + 1].value - keys[index].value};
    };
    const Chord first = chordAfter(0);
    const Chord last = chordAfter(keys.size() - 2);
    Chord before = chordBeyond(curve, curve.before, curve.after, first, last);
    for (std::size_t index = 0; index + 1 < keys.size(); ++index) {
        const Chord after = chordAfter(index);
        setSlopes(keys[index], before, after);
        before = after;
    }
    setSlopes(keys.back(), last, chordBeyond(curve, curve.after, curve.before, last, first));
}

} // namespace inbetween
