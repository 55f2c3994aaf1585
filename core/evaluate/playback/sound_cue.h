#pragma once

#include "core/animation/sound.h"
#include "core/evaluate/playback/play_order.h"

namespace inbetween {

/// What is heard from one moment on: a run of playback, or a short excerpt under a scrubbing playhead.
struct SoundCue {
    /// Long enough to tell a syllable.
    static constexpr double snatchSeconds = 0.08;

    SoundMix mix{};
    std::variant<double, PlayOrder> playhead{};

    bool isOver(double elapsed) const {
        return mix.voices.empty() || (std::holds_alternative<double>(playhead) && elapsed >= snatchSeconds);
    }

    AudioSample sampleAt(double elapsed) const {
        if (elapsed < 0 || isOver(elapsed)) {
            return {};
        }
        if (const auto* order = std::get_if<PlayOrder>(&playhead)) {
            return mix.at(order->rate.timeOf(order->placeAfter(elapsed)));
        }
        // A scrubbed excerpt fades in and out, or it would click.
        const double gain = std::min(1.0, std::min(elapsed, snatchSeconds - elapsed) / 0.005);
        const AudioSample full = mix.at(std::get<double>(playhead) + elapsed);
        return {static_cast<std::int16_t>(full[0] * gain), static_cast<std::int16_t>(full[1] * gain)};
    }
};

} // namespace inbetween
