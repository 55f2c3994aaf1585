#pragma once

#include "tests/support/window/desk.h"

namespace inbetween {

/// The editor with a selected cube, whose X position is keyed to 0, 2 and 1 on frames 10, 20 and 40.
struct KeyedDesk : Desk {
    KeyedDesk() {
        Stage3d start;
        cube = start.cube();
        start.key(cube, "position", 10, {0, 0, 0});
        start.key(cube, "position", 20, {2, 0, 0});
        start.key(cube, "position", 40, {1, 0, 0});
        session.open(start.document, {});
        session.select({cube});
    }

    static QWidget& sheet() { return hands::widget("key sheet"); }
    Curve curve(int component = 0) const { return stage().track(cube, "position").curves[component]; }
    FrameList keyFrames() const { return framesOf(curve(), document().rate); }
    float xAt(double frameNumber) const { return stage().position(cube, frameNumber).x(); }

    ObjectId cube;
};

} // namespace inbetween
