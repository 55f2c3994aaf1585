#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

struct AddNoise {
    float amount = 0.1F; ///< As the values are shown.
    float frequency = 4;
    int detail = 2;
    int seed = 1;

    void run(Draft& draft) const;
};

/// Puts the end of a key's handle somewhere.
struct ShapeTangent {
    Component address{};
    int key = 0;
    bool outgoing = true;
    float frames = 1;
    float rise = 0;
    bool breaks = false;

    void run(Draft& draft) const;
};

/// Gives channels the curves that they had earlier.
struct RestoreCurves {
    Layer earlier{};
    std::vector<Channel> channels{};

    void run(Draft& draft) const;
};

} // namespace inbetween
