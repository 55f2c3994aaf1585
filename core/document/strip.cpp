#include "core/document/strip.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

float smoothStep(double share) {
    const auto clamped = static_cast<float>(std::clamp(share, 0.0, 1.0));
    return clamped * clamped * (3 - 2 * clamped);
}

} // namespace

double Strip::positionAt(double time) const {
    const double elapsed = trim + std::clamp(time, start, end) - start;
    return offset + speed * (warp && !warp->keys.empty() ? sample(*warp, elapsed) : elapsed);
}

LoopPlace Strip::placeAt(double time, double loopDuration) const {
    const double position = positionAt(time);
    // A seam counts as the end of a loop, so that a strip which ends on one holds that. Its own lowest is a start.
    const bool isLowest = std::abs(position - std::min(positionAt(start), positionAt(end))) < 2 * sameTime;
    const double loops =
        std::clamp(std::floor((position + (isLowest ? sameTime : -sameTime)) / loopDuration), -1e9, 1e9);
    return {static_cast<int>(loops), std::clamp(position - loops * loopDuration, 0.0, loopDuration)};
}

float Strip::weightAt(double time) const {
    const double inside = std::min(time - start, end - time);
    if (inside < -sameTime) {
        return 0;
    }
    return fade < sameTime ? 1 : smoothStep(inside / std::min(fade, (end - start) / 2));
}

StripMix stripMixAt(std::span<const Strip* const> strips, double time) {
    const auto started = std::ranges::upper_bound(strips, time + sameTime, {}, &Strip::start);
    const std::size_t index = std::max<std::ptrdiff_t>(started - strips.begin(), 1) - 1;
    const Strip& strip = *strips[index];
    const double fade = index == 0 ? 0 : std::min(strips[index - 1]->end, strip.end) - strip.start;
    return {index, fade < sameTime ? 1 : smoothStep((time - strip.start) / fade)};
}

} // namespace inbetween
