#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

/// Of an image morph. Places in a picture run from 0 to 1, and have no Z.
struct AddMorphLine {
    Component morph{};
    Vec3 from = Vec3::Zero();
    Vec3 to = Vec3::Zero();

    void run(Draft& draft) const;
};

struct DeleteMorphLine {
    Component morph{};
    int line = 0;

    void run(Draft& draft) const;
};

} // namespace inbetween
