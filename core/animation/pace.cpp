#include "core/animation/pace.h"

#include "core/animation/tangents.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Speeds up, goes steadily and slows down. `ramp(x)` is the distance covered while speeding up to 1 over a time of 1.
template <class Ramp>
double withSteadyMiddle(double t, double in, double out, Ramp&& ramp) {
    const double overlap = std::max(in + out, 1.0);
    in /= overlap;
    out /= overlap;
    const double speed = 1 / (1 - (in + out) * (1 - ramp(1.0)));
    if (t < in) {
        return speed * in * ramp(t / in);
    }
    return t > 1 - out ? 1 - speed * out * ramp((1 - t) / out) : speed * (in * ramp(1.0) + t - in);
}

} // namespace

double Pace::operator()(double progress) const {
    constexpr double quarter = std::numbers::pi / 2;
    const double laps = std::floor(progress);
    const double t = progress - laps;
    switch (shape) {
    case PaceShape::Sine:
        return laps + (1 - std::cos(2 * quarter * t)) / 2;
    case PaceShape::SineWithMiddle:
        return laps +
               withSteadyMiddle(t, easeIn, easeOut, [](double x) { return (1 - std::cos(quarter * x)) / quarter; });
    case PaceShape::Cubic:
        return laps + t * t * (3 - 2 * t);
    case PaceShape::ConstantAcceleration:
        return laps + withSteadyMiddle(t, easeIn, easeOut, [](double x) { return x * x / 2; });
    case PaceShape::Constant:
    case PaceShape::Free:
        break;
    }
    return progress;
}

double throughDetours(std::span<const Detour> detours, double share) {
    if (detours.empty()) {
        return share;
    }
    const double first = std::min(0.0, std::floor(detours.front().unpinned));
    const double last = std::max(1.0, std::ceil(detours.back().unpinned));
    Curve bend{{}, Extrapolation::Linear, Extrapolation::Linear};
    const auto add = [&](double from, double to) {
        bend.keys.push_back(Key{.time = from, .value = static_cast<float>(to)});
    };
    if (detours.front().unpinned > first + sameTime) {
        add(first, first);
    }
    for (const Detour& detour : detours) {
        add(detour.unpinned, detour.pinned);
    }
    if (detours.back().unpinned < last - sameTime) {
        add(last, last);
    }
    refreshTangents(bend);
    const double inside = std::clamp(share, first, last);
    return sample(bend, inside) + share - inside;
}

} // namespace inbetween
