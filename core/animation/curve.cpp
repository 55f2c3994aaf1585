#include "core/animation/curve.h"

#include "core/math/types.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// The parameter at which a Bézier from 0 to 1 with inner control points `a` and `b`, both within 0 to 1, reaches
/// `x`. Such a curve never falls, so Newton's steps are kept inside a bracket that always holds the answer.
double solveBezier(double a, double b, double x) {
    const double c1 = 3 * a;
    const double c2 = 3 * b - 6 * a;
    const double c3 = 1 + 3 * a - 3 * b;
    double low = 0;
    double high = 1;
    double u = x;
    for (int step = 0; step < 60; ++step) {
        const double error = ((c3 * u + c2) * u + c1) * u - x;
        if (std::abs(error) < 1e-14) {
            break;
        }
        (error < 0 ? low : high) = u;
        const double next = u - error / ((3 * c3 * u + 2 * c2) * u + c1);
        u = next > low && next < high ? next : (low + high) / 2;
    }
    return u;
}

float bezier(const Key& from, const Key& to, double time) {
    const double duration = to.time - from.time;
    const double u = bezierParameter(from, to, time);
    const double v = 1 - u;
    const double rise = static_cast<double>(to.value) - from.value;
    const double leave = duration * from.out.slope * from.out.weight;
    const double arrive = rise - duration * to.in.slope * to.in.weight;
    return static_cast<float>(from.value + 3 * u * v * (v * leave + u * arrive) + u * u * u * rise);
}

/// The slope with which a curve runs on past its first or last key.
double endSlope(const KeyList& keys, bool atStart) {
    const std::size_t span = atStart || keys.size() == 1 ? 0 : keys.size() - 2;
    const Key from = keys[span];
    if (keys.size() > 1 && from.interpolation == Interpolation::Linear) {
        const Key to = keys[span + 1];
        return (to.value - from.value) / (to.time - from.time);
    }
    if (from.interpolation != Interpolation::Bezier) {
        return 0;
    }
    return atStart ? keys.front().in.slope : keys.back().out.slope;
}

float sampleKeys(const Curve& curve, double time, std::size_t& span) {
    const KeyList& keys = curve.keys;
    double offset = 0;
    if (time < keys.timeAt(0) || time > keys.timeAt(keys.size() - 1)) {
        const FoldedTime folded = fold(curve, time);
        time = std::clamp(folded.time, keys.front().time, keys.back().time);
        offset = folded.cycles * (keys.back().value - keys.front().value);
        if (time != folded.time) {
            offset += (folded.time - time) * endSlope(keys, folded.time < time);
        }
    }
    span = spanAt(keys, time, span);
    const float value = span + 1 < keys.size() ? interpolate(keys[span], keys[span + 1], time) : keys[span].value;
    return value + static_cast<float>(offset);
}

/// From -1 to 1, by the SplitMix64 finaliser.
double randomSlope(double cell, int seed, int octave) {
    std::uint64_t bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(cell)) * 0x9E3779B97F4A7C15ULL +
                         (static_cast<std::uint64_t>(seed) << 8U) + static_cast<std::uint64_t>(octave);
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-52 - 1;
}

} // namespace

std::size_t spanAt(const KeyList& keys, double time, std::size_t hint) {
    if (hint + 1 < keys.size() && keys.timeAt(hint) <= time && time < keys.timeAt(hint + 1)) {
        return hint;
    }
    // A long take has a key on every frame, and a binary search of it would miss the cache at each step.
    if (keys.size() > 256 && keys.timeAt(0) < time && time < keys.timeAt(keys.size() - 1)) {
        const double share = (time - keys.timeAt(0)) / (keys.timeAt(keys.size() - 1) - keys.timeAt(0));
        const auto guess = std::min(static_cast<std::size_t>(std::lround(share * static_cast<double>(keys.size() - 1))),
                                    keys.size() - 2);
        const std::size_t span = keys.timeAt(guess) <= time ? guess : guess - 1;
        if (keys.timeAt(span) <= time && time < keys.timeAt(span + 1)) {
            return span;
        }
    }
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    return std::max<std::ptrdiff_t>(next - keys.begin() - 1, 0);
}

double handleSpan(const KeyList& keys, std::size_t index, bool outgoing) {
    if (keys.size() < 2) {
        return 1;
    }
    const std::size_t span = std::clamp<std::size_t>(outgoing ? index + 1 : index, 1, keys.size() - 1);
    return keys.timeAt(span) - keys.timeAt(span - 1);
}

double bezierParameter(const Key& from, const Key& to, double time) {
    const double share = (time - from.time) / (to.time - from.time);
    const bool even = from.out.weight == Handle::unweighted && to.in.weight == Handle::unweighted;
    return even ? share : solveBezier(from.out.weight, 1.0 - to.in.weight, share);
}

float interpolate(const Key& from, const Key& to, double time) {
    const double share = (time - from.time) / (to.time - from.time);
    const double rise = static_cast<double>(to.value) - from.value;
    switch (from.interpolation) {
    case Interpolation::Step:
        return time < to.time - sameTime ? from.value : to.value;
    case Interpolation::Linear:
        return static_cast<float>(from.value + rise * share);
    case Interpolation::Eased:
        return static_cast<float>(from.value + rise * ease(from.easing, from.side, share));
    case Interpolation::Bezier:
    case Interpolation::Squad:
        break;
    }
    return bezier(from, to, time);
}

FoldedTime fold(const Curve& curve, double time) {
    const double first = curve.keys.timeAt(0);
    const double last = curve.keys.timeAt(curve.keys.size() - 1);
    const Extrapolation mode = time < first ? curve.before : curve.after;
    if ((time >= first && time <= last) || mode == Extrapolation::Linear) {
        return {time};
    }
    if (mode == Extrapolation::Hold || first == last) {
        return {std::clamp(time, first, last)};
    }
    // A frame that lands on a seam belongs to the cycle that starts there, whichever way rounding took it.
    const double cycles = std::floor((time - first + sameTime) / (last - first));
    const double into = std::clamp(time - first - cycles * (last - first), 0.0, last - first);
    const bool backward = mode == Extrapolation::Mirror && std::fmod(cycles, 2) != 0;
    return {std::clamp(backward ? last - into : first + into, first, last),
            mode == Extrapolation::CycleWithOffset ? cycles : 0};
}

float sample(const Curve& curve, double time, std::size_t& span) {
    const float value = sampleKeys(curve, time, span);
    return curve.noise ? value + sample(*curve.noise, time) : value;
}

float sample(const Curve& curve, double time) {
    std::size_t span = 0;
    return sample(curve, time, span);
}

void sampleEvenly(const Curve& curve, double first, double step, std::span<float> values) {
    const KeyList& keys = curve.keys;
    std::size_t span = first <= keys.front().time ? 0 : spanAt(keys, first);
    for (std::size_t index = 0; index < values.size();) {
        const double time = first + static_cast<double>(index) * step;
        if (!curve.noise && time >= keys.timeAt(keys.size() - 1) && curve.after == Extrapolation::Hold) {
            std::ranges::fill(values.subspan(index), keys.back().value);
            return;
        }
        if (!curve.noise && time <= keys.timeAt(0) && curve.before == Extrapolation::Hold) {
            values[index++] = keys.front().value;
            continue;
        }
        if (span + 2 < keys.size() && keys.timeAt(span + 1) <= time) {
            span = std::min(spanAt(keys, time, span + 1), keys.size() - 2);
        }
        const Key& from = keys[span];
        const Key& to = keys[std::min(span + 1, keys.size() - 1)];
        const bool straight = from.interpolation == Interpolation::Linear;
        const bool cubic =
            (from.interpolation == Interpolation::Bezier || from.interpolation == Interpolation::Squad) &&
            from.out.weight == Handle::unweighted && to.in.weight == Handle::unweighted;
        if (curve.noise || time < from.time || time >= to.time || !(straight || cubic)) {
            values[index++] = sample(curve, time, span);
            continue;
        }
        // Hermite's cubic, in powers of the share of the span.
        const auto duration = static_cast<float>(to.time - from.time);
        const float rise = to.value - from.value;
        const float leave = straight ? rise : from.out.slope * duration;
        const float arrive = straight ? rise : to.in.slope * duration;
        const Vec4 powers(from.value, leave, 3 * rise - 2 * leave - arrive, leave + arrive - 2 * rise);
        const float stride = static_cast<float>(step) / duration;
        float u = static_cast<float>(time - from.time) / duration;
        do {
            values[index++] = ((powers[3] * u + powers[2]) * u + powers[1]) * u + powers[0];
            u += stride;
        } while (u < 1 && index < values.size());
    }
}

// Gradient noise (Perlin 2002) in one dimension. Each octave stays within ±0.5, so the sum stays within the amplitude.
float sample(const Noise& noise, double time) {
    double sum = 0;
    double weights = 0;
    for (int octave = 0; octave < noise.octaves; ++octave) {
        // The shift keeps the noise's zeros off whole frames.
        const double x = std::ldexp(time * noise.frequency, octave) + randomSlope(0, noise.seed, octave + 128);
        const double cell = std::floor(x);
        const double t = x - cell;
        const double fade = t * t * t * (t * (6 * t - 15) + 10);
        const double weight = std::ldexp(1.0, -octave);
        sum += weight * std::lerp(randomSlope(cell, noise.seed, octave) * t,
                                  randomSlope(cell + 1, noise.seed, octave) * (t - 1), fade);
        weights += weight;
    }
    return weights > 0 ? static_cast<float>(2 * noise.amplitude * sum / weights) : 0;
}

} // namespace inbetween
