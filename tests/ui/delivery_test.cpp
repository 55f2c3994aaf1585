#include "core/base/files.h"
#include "core/edit/rig/controls.h"
#include "core/edit/scene/clips.h"
#include "core/io/backups.h"
#include "core/io/frames/export_frames.h"
#include "core/io/scene_files.h"
#include "tests/support/biped.h"
#include "tests/support/process.h"
#include "tests/support/window/desk.h"
#include "ui/viewport/panel/viewport_panel.h"
#include "ui/widgets/text.h"

#include <QLabel>
#include <QPlainTextEdit>

namespace inbetween {

using namespace hands;

namespace {

void saveAs(const Desk& desk, const std::string& name) {
    menu({"File", "Save as…"});
    giveFile(pathText(desk.folder / name));
    desk.finishWork();
}

QString exportOutcome(const Desk& desk) {
    desk.finishWork();
    return dynamic_cast<QLabel&>(widget("State")).text();
}

} // namespace

TEST_CASE_METHOD(Desk, "a character is rigged, keyed and reopened, and its video is resumed after an edit") {
    Biped figure;
    figure.addBody();
    writeScene(figure.document, folder / "figure.glb");
    menu({"File", "Import…"});
    giveFile(pathText(folder / "figure.glb"));
    finishWork();
    menu({"Rig", "Rig this character"});
    const ObjectId foot = named("Left foot");
    session.select({foot});
    for (const char* number : {"1", "4"}) {
        enter("Current frame", number);
        click("key.set");
    }
    click("key.auto");
    enter("Current frame", "8");
    dragArrow(1, 0.2F);
    session.select({});
    menu({"Add", "Add camera at this view"});
    session.select({foot});
    saveAs(*this, "shot.inb");
    menu({"File", "New"});
    open(folder / "shot.inb");
    REQUIRE(session.active() == foot);

    menu({"Render", "Export frames…"});
    enter("Width", "96");
    enter("Height", "54");
    enter("Samples", "24");
    enter("To frame", "100000"); // So that it cannot finish before it is cancelled.
    enter("Files", pathText(folder / "shot.mp4"));
    waitFor([this] { return std::filesystem::exists(folder / "shot.mp4.frames/0002.png"); });
    click("Cancel");
    REQUIRE_THAT(exportOutcome(*this).toStdString(), ContainsSubstring("Cancelled"));
    CHECK_FALSE(std::filesystem::exists(folder / "shot.mp4"));
    click("Close");

    dragArrow(2, 0.3F);
    menu({"Render", "Export frames…"});
    enter("To frame", "8");
    click("Export");
    click("Resume");
    CHECK_THAT(exportOutcome(*this).toStdString(), ContainsSubstring("up to date"));
    enter("Files", pathText(folder / "fresh.mp4"));
    CHECK_THAT(exportOutcome(*this).toStdString(),
               ContainsSubstring("Wrote 8 frames") && ContainsSubstring("fresh.mp4"));
    CHECK((readFile(folder / "shot.mp4") == readFile(folder / "fresh.mp4")));
}

TEST_CASE_METHOD(Desk, "a project reopens as it was left, from its file or from merely having been looked at") {
    menu({"Add", "Add cube"});
    const ObjectId cube = session.active();
    menu({"Animate", "Clips and layers", "New clip"});
    menu({"Animate", "Clips and layers", "New clip"});
    const ClipId third = session.clip().id;
    scrubTo(42);
    click("key.auto");
    click("guide.trails");
    drag(viewport(), {200, 200}, {300, 240}, {}, Qt::MiddleButton);
    const Affine eye = viewport().view().camera().world;
    saveAs(*this, "shot.inb");
    click("key.auto");
    click("guide.trails");
    // A copy stands for the project on another computer.
    std::filesystem::copy(folder / "shot.inb", folder / "copy.inb");
    scrubTo(7);
    open(folder / "copy.inb");
    CHECK(session.clip().id == third);
    CHECK(frame() == Approx(42));
    CHECK(session.selection() == ObjectIds{cube});
    CHECK(session.mode().autoKey);
    CHECK(workspace.actions.action("guide.trails")->isChecked());
    CHECK(gap(viewport().view().camera().world.matrix(), eye.matrix()) < 1e-5F);
    CHECK_FALSE(session.modified());

    open(folder / "shot.inb");
    CHECK(frame() == Approx(7));
    CHECK_FALSE(session.mode().autoKey);
    CHECK((readFile(folder / "shot.inb") == readFile(folder / "copy.inb")));
    keys("Ctrl+S");
    finishWork();
    CHECK(backupsOf(folder / "shot.inb").empty());
}

TEST_CASE_METHOD(Desk, "every dialog asks about the name that will really be written") {
    menu({"Add", "Add cube"});
    enter("Last frame", "2");
    std::string name;
    std::function<void()> start;
    std::function<void(const QString&)> give = giveFile;
    SECTION("a project") {
        name = "shot.v2.inb";
        start = [] { menu({"File", "Save as…"}); };
    }
    SECTION("a model, or a sequence") {
        const bool sequence = GENERATE(false, true);
        name = sequence ? "shot.v2_0002.obj" : "shot.v2.glb";
        start = [sequence] {
            menu({"File", "Export model…"});
            choose("Format", sequence ? "OBJ for each frame" : "glTF, binary (.glb)");
            click("Export…");
        };
    }
    SECTION("a playblast") {
        name = "shot.v2.mp4";
        start = [] { menu({"Render", "Playblast…"}); };
        give = [](const QString& path) { enter("File", path); };
    }
    writeFileAtomically(folder / name, "theirs");
    for (const bool replaces : {false, true}) {
        start();
        give(pathText(folder / "shot.v2"));
        CHECK_THAT(message().toStdString(), ContainsSubstring(name));
        replaces ? click("Replace") : keys("Return");
        waitFor([this] { return !session.isBusy() && session.unfinishedWork().isEmpty(); });
        CHECK((readFile(folder / name) != "theirs") == replaces);
    }
}

TEST_CASE_METHOD(Desk, "quitting during an export asks first") {
    open(sourcePath("resources/examples/still-life.inb"));
    menu({"Render", "Export frames…"});
    enter("Samples", "100000");
    enter("Files", pathText(folder / "shot_####.png"));
    REQUIRE(session.isBusy());
    window.close();
    CHECK_THAT(message().toStdString(), ContainsSubstring("Rendering"));
    click("Keep going");
    CHECK(window.isVisible());
    CHECK(session.isBusy());
    window.close();
    click("Stop it and quit");
    CHECK_FALSE(window.isVisible());
}

TEST_CASE_METHOD(Desk, "a refused model is exported after one click, and the project is left alone") {
    open(sourcePath("resources/examples/lava-lamp.inb"));
    enter("Last frame", "6");
    const Document before = document();
    menu({"File", "Export model…"});
    click("Export…");
    giveFile(pathText(folder / "lamp"));
    CHECK_THAT(message().toStdString(), ContainsSubstring("Nothing was written") && ContainsSubstring("other faces"));
    CHECK_FALSE(std::filesystem::exists(folder / "lamp.glb"));
    click("Freeze it");
    finishWork();
    CHECK(std::filesystem::exists(folder / "lamp.glb"));
    CHECK(document() == before);
}

TEST_CASE_METHOD(Desk, "a second sound joins the first, and each is moved and removed by itself") {
    for (const char* name : {"voice.wav", "music.wav"}) {
        REQUIRE(runProcess({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=duration=1", folder / name}).status ==
                0);
        menu({"Add", "Add sound…"});
        giveFile(pathText(folder / name));
        finishWork();
    }
    QWidget& lane = widget("sound lane");
    drag(lane, {xOf(10), lane.height() * 0.75}, {xOf(20), lane.height() * 0.75}, Qt::ShiftModifier);
    reopen();
    REQUIRE(session.clip().sounds.size() == 2);
    CHECK(session.clip().sounds[0].start == Approx(1.0 / 24));
    CHECK(session.clip().sounds[1].start == Approx(11.0 / 24));
    waitFor([this] {
        return std::ranges::all_of(session.clip().sounds,
                                   [this](const Sound& own) { return bool(workspace.sound.waveformOf(own)); });
    });
    scrubTo(15);
    CHECK(workspace.sound.cue().mix.voices.size() == 2);
    pickAt(lane, {xOf(10), lane.height() * 0.25}, {"Remove the sound"});
    CHECK(session.clip().sounds.at(0).name == "music.wav");
}

} // namespace inbetween
