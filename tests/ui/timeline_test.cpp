#include "tests/support/window/keyed_desk.h"

#include <QLabel>

namespace inbetween {
using namespace hands;

TEST_CASE_METHOD(KeyedDesk, "keys are selected by click and by box, dragged and deleted") {
    drag(sheet(), sheetAt("Position", 20), sheetAt("Position", 25));
    CHECK(keyFrames() == FrameList{10, 25, 40});
    drag(sheet(), sheetAt("Cube", 5), sheetAt("Position", 30));
    drag(sheet(), sheetAt("Position", 10), sheetAt("Position", 4));
    CHECK(keyFrames() == FrameList{4, 19, 40});
    click(sheet(), sheetAt("Position", 4), Qt::ShiftModifier);
    keys("Del");
    CHECK(keyFrames() == FrameList{4, 40});
}

TEST_CASE_METHOD(KeyedDesk, "playback loops in the range, shows its rate, and lets editing go on") {
    enter("Last frame", "6");
    click("play.toggle");
    waitFor([&] { return frame() > 3; });
    waitFor([&] { return frame() < 3; });
    waitFor([] { return dynamic_cast<QLabel&>(widget("Summary")).text().contains("fps"); });
    drag(sheet(), sheetAt("Position", 20), sheetAt("Position", 25));
    CHECK(keyFrames() == FrameList{10, 25, 40});
    CHECK(workspace.playback.playing());
}

TEST_CASE_METHOD(KeyedDesk, "changing the frame rate asks what to keep") {
    click("Frame rate");
    pick({"48 fps"});
    click("Keep seconds");
    CHECK(keyFrames() == FrameList{20, 40, 80});
}

} // namespace inbetween
