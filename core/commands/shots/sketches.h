#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

/// Draws over the view at the playhead, or erases there.
struct SketchStroke {
    enum class Action : std::uint8_t { Draw, Erase };

    Action action = Action::Draw;
    Vectors points{{0, Vec3::Zero()}}; ///< As a `Sketch` has them.
    int pen = 0;

    void run(Draft& draft) const;
};

} // namespace inbetween
