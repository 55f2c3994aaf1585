#pragma once

#include "core/commands/face/faces.h"

namespace inbetween {

/// Finds the phonemes of one of the clip's sounds, and keys a face by them.
struct LipSync : OnFace {
    enum class Method : std::uint8_t { Automatic, English, Spectrum };
    static constexpr int longest = 300; ///< Seconds.

    int sound = -1; ///< Below zero for the one at the playhead.
    std::string text{};
    Method method = Method::Automatic;

    void run(Draft& draft) const;
};

struct ChangePhoneme {
    enum class Action : std::uint8_t { Move, MoveStart, MoveEnd, Set, Stress, Remove };

    Action action = Action::Move;
    int sound = 0;
    int phoneme = 0;
    float amount = 0; ///< Frames, or a stress.
    Phone phone = Phone::AH;

    void run(Draft& draft) const;
};

/// It takes its time from any that lies there.
struct InsertPhoneme {
    int sound = 0;
    float frame = 1;
    Phone phone = Phone::M;

    void run(Draft& draft) const;
};

/// The last that has started by the playhead, or else the first, of a clip that has any.
std::size_t soundAtPlayhead(const Draft& draft);

} // namespace inbetween
