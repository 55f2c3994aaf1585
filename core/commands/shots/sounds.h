#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

// The sounds of the clip that is being worked in, or those of the sequence. Times are frames.

struct AddSound {
    std::string file{};
    std::optional<Sound> sound{}; ///< If it has been read already.
    bool inSequence = false;

    void run(Draft& draft) const;
};

struct ChangeSound {
    enum class Action : std::uint8_t {
        Move,
        TrimStart,
        TrimEnd,
        FadeIn,
        FadeOut,
        Volume,
        ToggleMute,
        Place,
        FitRange,
        Remove
    };

    Action action = Action::Move;
    int sound = 0;
    float amount = 0; ///< Frames, or a volume.
    bool inSequence = false;
    Shared<Waveform> waveform{}; ///< If it has been decoded already.

    void run(Draft& draft) const;
};

} // namespace inbetween
