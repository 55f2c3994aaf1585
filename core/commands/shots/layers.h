#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

/// Acts on one layer of the clip that is being worked in.
struct ChangeLayer {
    enum class Action : std::uint8_t { Move, ToggleMute, ToggleSolo, ToggleLock, Limit, Unlimit, MergeDown, Delete };

    Action action = Action::Move;
    int places = 0;   ///< Upward.
    ObjectId layer{}; ///< The one that is being worked in, by default.

    void run(Draft& draft) const;
};

} // namespace inbetween
