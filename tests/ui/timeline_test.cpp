#include "core/features/scene/surface.h"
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

TEST_CASE_METHOD(KeyedDesk, "keys go between frames and before zero") {
    click("Time");
    pick({"Snap to frames"});
    drag(sheet(), sheetAt("Position", 20), sheetAt("Position", 22.5));
    CHECK(keyFrames()[1] == Approx(22.5).margin(0.1));
    drag(sheet(), sheetAt("Position", 10), sheetAt("Position", -1.3));
    CHECK(keyFrames()[0] == Approx(-1.3).margin(0.1));
    keys("Ctrl+A");
    pickAt(sheet(), sheetAt("Position", 40), {"Snap keys to frames"});
    CHECK(keyFrames()[0] == -1);
}

TEST_CASE_METHOD(KeyedDesk, "keys are scaled about the playhead") {
    scrubTo(10);
    drag(sheet(), sheetAt("Cube", 5), sheetAt("Position", 45));
    pickAt(sheet(), sheetAt("Position", 40), {"Scale with the mouse"});
    move(sheet(), sheetAt("Position", 50));
    type("2");
    click(sheet(), sheetAt("Position", 50));
    CHECK(keyFrames() == FrameList{10, 30, 70});
    move(sheet(), sheetAt("Position", 70));
    keys("S");
    click(sheet(), sheetAt("Position", 40));
    CHECK(keyFrames() == FrameList{10, 20, 40});
}

TEST_CASE_METHOD(KeyedDesk, "keys are duplicated by dragging, and reversed") {
    drag(sheet(), sheetAt("Position", 20), sheetAt("Position", 60), Qt::ControlModifier);
    CHECK(keyFrames() == FrameList{10, 20, 40, 60});
    CHECK(xAt(60) == 2);
    keys("Ctrl+A");
    pickAt(sheet(), sheetAt("Position", 20), {"Reverse keys"});
    CHECK(keyFrames() == FrameList{10, 30, 50, 60});
    CHECK(xAt(60) == 0);
}

TEST_CASE_METHOD(KeyedDesk, "keys are pasted at the playhead, and onto another object") {
    drag(sheet(), sheetAt("Cube", 5), sheetAt("Position", 25));
    pickAt(sheet(), sheetAt("Position", 20), {"Copy"});
    scrubTo(50);
    keys("Ctrl+V");
    CHECK(keyFrames() == FrameList{10, 20, 40, 50, 60});
    menu({"Add", "Add sphere"});
    pickAt(sheet(), {100, 60}, {"Paste"});
    CHECK(stage().position(named("Sphere"), 60).x() == 2);
}

TEST_CASE_METHOD(KeyedDesk, "frames are inserted and removed along the ruler") {
    drag(widget("ruler"), {xOf(15), 10}, {xOf(20), 10}, Qt::ControlModifier);
    CHECK(keyFrames() == FrameList{10, 25, 45});
    drag(widget("ruler"), {xOf(30), 10}, {xOf(20), 10}, Qt::ControlModifier);
    CHECK(keyFrames() == FrameList{10, 35});
    scrubTo(12);
    pickAt(widget("ruler"), {xOf(12), 10}, {"Insert a frame"});
    CHECK(keyFrames() == FrameList{10, 36});
}

TEST_CASE_METHOD(KeyedDesk, "rows are muted, soloed, locked and searched") {
    click("Key Scale");
    const auto flip = [&](const QString& row, TrackSwitch which) {
        click(tree(), tree().switchRect(rowNamed(row), which).center());
    };
    flip("Position", TrackSwitch::Mute);
    CHECK(xAt(20) == 0);
    flip("Position", TrackSwitch::Mute);
    flip("Scale", TrackSwitch::Solo);
    CHECK(xAt(20) == 0);
    flip("Selection", TrackSwitch::Solo);
    CHECK(xAt(20) == 2);
    flip("Cube", TrackSwitch::Lock);
    drag(sheet(), sheetAt("Position", 20), sheetAt("Position", 25));
    CHECK(keyFrames() == FrameList{10, 20, 40});
    enter("Search channels", "sca");
    CHECK(workspace.channels.summary().channels() == std::vector{transformChannel(cube, "scale")});
}

TEST_CASE_METHOD(KeyedDesk, "a hold is drawn as a bar") {
    const auto between = [&] {
        return sheet().grab().toImage().pixelColor(sheetAt("Position", 51).toPoint()).lightness();
    };
    const int bare = between();
    drag(sheet(), sheetAt("Position", 40), sheetAt("Position", 60), Qt::ControlModifier);
    CHECK(between() > bare + 40);
}

TEST_CASE_METHOD(KeyedDesk, "the ruler sets the range, and counts in three units") {
    drag(widget("ruler"), {xOf(120), 27}, {xOf(48), 27});
    drag(widget("ruler"), {xOf(1), 27}, {xOf(5), 27});
    CHECK(session.clip().range == FrameRange{5, 48});
    pickAt(widget("ruler"), {300, 10}, {"Count in timecode"});
    CHECK(workspace.axis.label(61.5) == "00:01:01:12");
    pickAt(widget("ruler"), {300, 10}, {"Count in seconds"});
    CHECK(workspace.axis.label(61.5) == "61.5 s");
}

TEST_CASE_METHOD(KeyedDesk, "the buttons go from key to key, and play backward and on twos") {
    click("go.nextKey");
    click("go.nextKey");
    CHECK(frame() == Approx(20));
    click("go.previousKey");
    CHECK(frame() == Approx(10));
    for (const char* setting : {"Play on twos", "Double speed", "Ping-pong"}) {
        click("Playback");
        pick({setting});
    }
    std::vector<int> shown;
    QObject listener;
    QObject::connect(&workspace.playback, &Playback::advanced, &listener,
                     [&] { shown.push_back(static_cast<int>(std::lround(frame()))); });
    click("play.backward");
    waitFor([&] { return shown.size() > 3; });
    CHECK(std::ranges::all_of(shown, [](int own) { return own % 2 == 1; }));
    CHECK(workspace.playback.order() == PlayOrder{{1, 120}, {}, 10, Direction::Backward, true, 2});
}

TEST_CASE_METHOD(KeyedDesk, "frames near gimbal lock are marked, and one click cures them") {
    Stage3d start = stage();
    start.key(cube, "euler", 10, {0, 0, 0});
    start.key(cube, "euler", 30, {1, radians(88), 0.5F});
    session.open(start.document, {});
    const QColor mark = sheet().grab().toImage().pixelColor(sheetAt("Rotation", 51).toPoint());
    CHECK(mark.red() > mark.green() + 40);
    click(tree(), tree().warningRect(rowNamed("Rotation")).center());
    CHECK(gimbalLockedFrames(session, workspace.channels.rows()[rowNamed("Rotation")]).empty());
    CHECK(gap(stage().world(cube, 30).matrix(), start.world(cube, 30).matrix()) < 1e-5F);
}

TEST_CASE_METHOD(KeyedDesk, "colour keys show as a gradient in the space that they blend in") {
    Stage3d start = stage();
    const Channel colour =
        channelOf<Material>(document(), document().object(cube).find<Surface>()->materials[0], "colour");
    setKey(start.document, start.at(10), colour, {1, 0, 0, 0});
    setKey(start.document, start.at(50), colour, {0, 0, 1, 0});
    session.open(start.document, {});
    const auto middle = [&] { return sheet().grab().toImage().pixelColor(sheetAt("Colour", 30).toPoint()); };
    CHECK(middle().red() == Approx(188).margin(4));
    pickAt(sheet(), sheetAt("Colour", 10), {"Blend colours", "Blend in HSV"});
    CHECK(middle().red() > 250);
    CHECK(middle().blue() > 250);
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
