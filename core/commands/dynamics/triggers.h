#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

// Each acts on the trigger that is selected.

struct PlayOnTrigger {
    std::string name{};
    ClipId id{}; ///< In place of the name.

    void run(Draft& draft) const;
};

struct SoundOnTrigger {
    std::string file{};

    void run(Draft& draft) const;
};

} // namespace inbetween
