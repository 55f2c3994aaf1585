#pragma once

#include "core/commands/framework/draft.h"
#include "core/edit/keys/timing.h"

namespace inbetween {

// The clip that is being worked in, with its range, layers, strips, markers and sounds. Times are frames.

struct RenameClip {
    std::string name{};

    void run(Draft& draft) const;
};

struct SetRangeEnd {
    bool last = false;
    int frame = 1;

    void run(Draft& draft) const;
};

struct SetRate {
    float fps = 24;
    KeptTiming keep = KeptTiming::Seconds;

    void run(Draft& draft) const;
};

struct PlaceClip {
    std::string name{};
    ClipId id{}; ///< In place of the name, which two imported clips may share.

    void run(Draft& draft) const;
};

struct ChangeStrip {
    enum class Action : std::uint8_t { Move, Stretch, Loop, ToggleTravel, Remove };

    Action action = Action::Move;
    int strip = 0;
    float frames = 0;

    void run(Draft& draft) const;
};

/// Adds one, or replaces the one at that frame.
struct SetMarker {
    float frame = 1;
    std::string name{};
    ObjectId camera{};

    void run(Draft& draft) const;
};

struct MoveMarker {
    float frame = 1;
    float to = 1;

    void run(Draft& draft) const;
};

struct DeleteMarker {
    float frame = 1;

    void run(Draft& draft) const;
};

struct AddSound {
    std::string file{};
    std::optional<Sound> sound{}; ///< If it has been read already.

    void run(Draft& draft) const;
};

struct ChangeSound {
    enum class Action : std::uint8_t { Move, ToggleMute, FitRange, Remove };

    Action action = Action::Move;
    int sound = 0;
    float frames = 0;
    Shared<Waveform> waveform{}; ///< If it has been decoded already.

    void run(Draft& draft) const;
};

} // namespace inbetween
