#include "core/base/files.h"
#include "core/features/framework/layer_settings.h"
#include "tests/support/process.h"
#include "tests/support/window/keyed_desk.h"
#include "ui/timeline/strip_lane.h"
#include "ui/widgets/text.h"

#include <QLabel>

namespace inbetween {

using namespace hands;

TEST_CASE_METHOD(KeyedDesk, "markers are added, moved, named, made into cuts and deleted") {
    menu({"Add", "Add camera at this view"});
    menu({"Add", "Add camera at this view"});
    const ObjectId second = session.active();
    scrubTo(30);
    pickAt(widget("ruler"), {xOf(30), 10}, {"Add a marker"});
    QWidget& lane = widget("marker lane");
    drag(lane, {xOf(30) + 5, 10}, {xOf(50) + 5, 10});
    doubleClick(lane, {xOf(50) + 5, 10});
    type("Hit");
    keys("Return");
    pickAt(lane, {xOf(50) + 5, 10}, {"Cut to", toQt(document().object(second).name)});
    CHECK(session.clip().markers == std::vector<Marker>{{document().rate.timeOf(50), "Hit", second}});
    scrubTo(49);
    CHECK(session.frame().activeCamera()->id != second);
    click(lane, {xOf(50) + 5, 10});
    CHECK(session.frame().activeCamera()->id == second);
    pickAt(lane, {xOf(50) + 5, 10}, {"Delete"});
    CHECK(!lane.isVisible());
}

TEST_CASE_METHOD(KeyedDesk, "a sound shows its waveform, follows the playhead, and needs no audio device") {
    const std::string file = folder / "tone.wav";
    REQUIRE(runProcess({"ffmpeg", "-f", "lavfi", "-i", "sine=duration=1", file}).status == 0);
    menu({"Add", "Add sound…"});
    giveFile(toQt(file));
    QWidget& lane = widget("sound lane");
    waitFor(
        [&] { return !session.clip().sounds.empty() && workspace.sound.waveformOf(session.clip().sounds.front()); });
    const auto isLoudAt = [&](double number) {
        return lane.grab().toImage().pixelColor(static_cast<int>(xOf(number)), 8).green() > 120;
    };
    CHECK(isLoudAt(12));
    CHECK(!isLoudAt(42));
    drag(lane, {xOf(12), 10}, {xOf(42), 10}, Qt::ShiftModifier);
    CHECK(isLoudAt(42));
    scrubTo(40);
    CHECK(std::get<double>(workspace.sound.cue().playhead) == session.time());
    CHECK(workspace.sound.cue().mix.voices.at(0).cut.sound.start == Approx(31.0 / 24));
    click("play.toggle");
    waitFor([&] { return frame() != Approx(40); });
    CHECK(std::get<PlayOrder>(workspace.sound.cue().playhead) == workspace.playback.order());
    click("sound.mute");
    CHECK(workspace.sound.cue().isOver(0));
    reopen();
    CHECK(session.clip().sounds.at(0).name == "tone.wav");
}

TEST_CASE_METHOD(KeyedDesk, "a file that is no sound is refused with its name") {
    writeFileAtomically(folder / "notes.wav", "Not a sound");
    menu({"Add", "Add sound…"});
    giveFile(pathText(folder / "notes.wav"));
    waitFor([] { return find("Notice") && dynamic_cast<QLabel&>(widget("Notice")).text().contains("notes.wav"); });
    CHECK(steps() == 0);
}

TEST_CASE_METHOD(KeyedDesk, "clips are duplicated, renamed and deleted") {
    click("Clip");
    pick({"Duplicate clip"});
    drag(sheet(), sheetAt("Position", 20), sheetAt("Position", 25));
    CHECK(keyFrames() == FrameList{10, 20, 40});
    click("Clip");
    pick({"Rename clip…"});
    keys("Ctrl+A");
    type("Late");
    keys("Return");
    CHECK(document().clips.back().name == "Late");
    click("Clip");
    pick({"Delete clip"});
    CHECK(document().clips.size() == 1);
    keys("Ctrl+Z");
    CHECK(session.clip().name == "Late");
}

TEST_CASE_METHOD(KeyedDesk, "clips are placed, looped and overlapped by dragging") {
    enter("Last frame", "41");
    click("Clip");
    pick({"New clip"});
    for (int count = 0; count < 2; ++count) {
        click("Clip");
        pick({"Place a clip in this one", "Main"});
    }
    enter("Last frame", "140");
    auto& lane = dynamic_cast<StripLane&>(widget("strip lane"));
    const QPointF forty(xOf(40) - xOf(0), 0);
    drag(lane, lane.rectOf(1).center(), lane.rectOf(1).center() + forty);
    const QPointF end(lane.rectOf(0).right() - 2, 10);
    drag(lane, end, end + forty);
    CHECK(document().rate.frameAt(session.clip().strips[0].end) == Approx(81));
    scrubTo(60);
    CHECK(positionOf(cube).x() == Approx(2));
    scrubTo(78);
    CHECK(positionOf(cube).x() == Approx(xAt(38) / 2));
    pickAt(lane, lane.rectOf(0).center(), {"Keep travelling"});
    scrubTo(60);
    CHECK(positionOf(cube).x() == Approx(3));
}

TEST_CASE_METHOD(KeyedDesk, "a layer adjusts the motion without touching its keys, by a weight that is keyed") {
    const Layer base = session.layer();
    click("Layer");
    pick({"New additive layer"});
    click("key.auto");
    scrubTo(10);
    enter("Position Y", "4");
    click("Key Weight");
    scrubTo(30);
    enter("Weight", "0");
    CHECK(gap(stage().position(cube, 20), Vec3(2, 2, 0)) < 1e-5F);
    CHECK(session.clip().base == base);
    drag(sheet(), sheetAt("Weight", 30), sheetAt("Weight", 20));
    CHECK(stage().position(cube, 20).y() == 0);
    click("Layer");
    pick({"Delete layer"});
    CHECK(stage().position(cube, 10).y() == 0);
}

} // namespace inbetween
