#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

/// Shots are given by their places in the sequence.
struct ChangeShot {
    enum class Action : std::uint8_t { Move, TrimStart, TrimEnd, Slip, Camera, Rename, Split, Duplicate, Remove };

    Action action = Action::Move;
    int shot = 0;
    int amount = 0; ///< Places or frames.
    ObjectId camera{};
    std::string name{};

    void run(Draft& draft) const;
};

} // namespace inbetween
