#pragma once

#include "core/commands/framework/draft.h"
#include "core/edit/keys/timing.h"

namespace inbetween {

// The clip that is being worked in, with its range and its markers. Times are frames.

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

} // namespace inbetween
