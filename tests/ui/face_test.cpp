#include "core/commands/framework/argument_text.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/shapes.h"
#include "tests/support/made_face.h"
#include "tests/support/process.h"
#include "tests/support/window/desk.h"
#include "ui/face/pad_board.h"
#include "ui/timeline/phoneme_lane.h"
#include "ui/timeline/sound_lane.h"

#include <QClipboard>

namespace inbetween {
using namespace hands;

namespace {

struct FaceDesk : Desk {
    float weight(std::size_t shape) const {
        return numbersAt(document(), session.request(), weightOfShape(document(), named("Head"), shape).channel)[0];
    }
    Buffer<Phoneme> phonemes() const { return session.clip().sounds.at(0).speech.phonemes; }
};

} // namespace

TEST_CASE_METHOD(FaceDesk, "a face is split, posed on its pads and keyed by mouse") {
    addMadeFace(session, {"mouthSmile", "jawOpen"});
    settle();
    click("Tools of mouthSmile");
    pick({"Split into left and right"});
    menu({"Face", "Face panel"});
    auto& pads = dynamic_cast<PadBoard&>(widget("face pads"));
    constexpr std::size_t leftCorner = 8;
    const std::size_t before = steps();
    drag(pads, pads.pixelOf(leftCorner, {0, 0}), pads.pixelOf(leftCorner, {0, 1}) - QPointF(0, 3));
    CHECK(std::pair(weight(0), weight(2)) == std::pair(1.0F, 1.0F));
    CHECK(steps() == before + 1);
    click("face.key");
    scrubTo(20);
    click("Pose both sides");
    doubleClick(pads, pads.pixelOf(leftCorner, {0, 0}));
    click("face.key");
    reopen();
    scrubTo(20);
    CHECK(std::pair(weight(0), weight(2)) == std::pair(0.0F, 1.0F));
    scrubTo(1);
    CHECK(weight(0) == 1);
}

TEST_CASE_METHOD(FaceDesk, "a sound is lip synced, and its phonemes are corrected in their lane") {
    runProcess({"espeak-ng", "-w", folder / "line.wav", "Map a path"});
    addMadeFace(session, {"jawOpen", "mouthPress", "eyeBlinkLeft"});
    settle();
    menu({"Face", "Lip sync…"});
    giveFile(pathText(folder / "line.wav"));
    click("Words");
    QApplication::clipboard()->clear();
    keys("Ctrl+V");
    type("Map a path");
    click("Key the lips");
    finishWork();
    REQUIRE(phonemes().size() == 7);
    CHECK(phonemes()[0].phone == Phone::M);
    CHECK(session.clip().isAnimated());

    workspace.axis.show(0, 1.2);
    auto& lane = dynamic_cast<PhonemeLane&>(widget("phoneme lane"));
    const Phoneme vowel = phonemes()[1];
    drag(lane, lane.rectOf(0, 1).center(), lane.rectOf(0, 1).center() + QPointF(12, 0));
    CHECK(phonemes()[1].start > vowel.start);
    CHECK(phonemes()[0].end == phonemes()[1].start);
    keys("Ctrl+Z");
    CHECK(phonemes()[1] == vowel);
    pickAt(lane, lane.rectOf(0, 1).center(), {"Remove phoneme"});
    CHECK(phonemes().size() == 6);

    menu({"Face", "Set up the eyes"});
    CHECK(session.active() == named("Gaze"));
}

TEST_CASE_METHOD(Desk, "New gives a floor, a camera and a sun, and the film opens from the first screen") {
    menu({"File", "New"});
    CHECK(document().object(named("Floor")).locked);
    CHECK(session.frame().lights.size() == 1);
    CHECK(session.frame().cameras.size() == 1);
    menu({"Help", "First screen and examples"});
    click("Film");
    finishWork();
    CHECK(document().sequence.shots.size() >= 4);
    CHECK(document().links.size() == 2);
    CHECK(session.file().empty());

    session.goToSequenceFrame(350);
    const auto clickOn = [this](const char* name) {
        const PlacedObject& part = *session.frame().find(parseObject(document(), name));
        click(viewport(), pixelOf(worldBounds(part).center()));
        return document().object(session.active()).name;
    };
    CHECK(clickOn("Moss/Left eye") == "Gaze");
    session.select({});
    CHECK(clickOn("Moss/Brows") == "Head control");
    auto& sounds = dynamic_cast<SoundLane&>(widget("sound lane"));
    CHECK(sounds.rectOf(0).top() == sounds.rectOf(1).top());
}

} // namespace inbetween
