#pragma once

#include "core/math/types.h"

#include <span>

namespace inbetween {

/// One cycle of a gait.
struct Stride {
    float length = 0;
    float seconds = 1;

    float speed() const { return length / seconds; }
};

/// Two neighbouring gaits, played in step. Since lengths blend as poses do, a foot that is down stays still.
struct GaitMix {
    /// Shares come in steps, so that many people have the same pose.
    static constexpr float steps = 8;

    /// `strides` go from standing to the fastest.
    GaitMix(std::span<const Stride> strides, float speed) {
        while (first + 2 < strides.size() && speed > strides[first + 1].speed()) {
            ++first;
        }
        second = std::min(first + 1, strides.size() - 1);
        // A slow walk is the walk played slowly. Only a crawl shortens its steps.
        const float high = strides[second].speed() * (first == 0 ? 0.6F : 1);
        const float exact = (speed - strides[first].speed()) / std::max(high - strides[first].speed(), 1e-6F);
        share = std::round(std::clamp(exact, 0.0F, 1.0F) * steps) / steps;
        stride = {std::lerp(strides[first].length, strides[second].length, share), strides[first].seconds};
    }

    /// How much of a cycle passes.
    float cyclesFor(float distance, float seconds) const {
        return stride.length > 0 ? distance / stride.length : seconds / stride.seconds;
    }

    std::size_t first = 0;
    std::size_t second = 0;
    float share = 0;
    Stride stride;
};

} // namespace inbetween
