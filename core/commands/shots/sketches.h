#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

/// Draws over the view at the playhead, or erases there.
struct SketchStroke {
    bool erases = false;
    Vectors points{{0, Vec3::Zero()}}; ///< As a `Sketch` has them.
    int pen = 0;

    void run(Draft& draft) const;
};

} // namespace inbetween
