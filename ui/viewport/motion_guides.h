#pragma once

#include "ui/viewport/onion_skins.h"
#include "ui/viewport/trails.h"

namespace inbetween {

/// What shows other times than the playhead's. Both halves of a split view share it.
struct MotionGuides {
    explicit MotionGuides(const Session& session) : onionSkins(session), trails(session) {}

    OnionSkinner onionSkins;
    Trails trails;
};

} // namespace inbetween
