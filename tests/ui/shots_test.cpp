#include "core/base/files.h"
#include "core/edit/links/links.h"
#include "core/edit/scene/sketching.h"
#include "core/io/frames/media.h"
#include "tests/support/process.h"
#include "tests/support/studio.h"
#include "tests/support/window/keyed_desk.h"
#include "ui/shots/sequence_view.h"
#include "ui/timeline/sound_lane.h"
#include "ui/timeline/strip_lane.h"

namespace inbetween {

using namespace hands;

namespace {

/// The editor, and a character with its gaits in a file beside it.
struct LinkDesk : Desk {
    LinkDesk() {
        source.open(Athlete().document, {});
        source.save(hero);
    }

    ObjectId part(const std::string& path) const { return parseObject(document(), path); }
    void link() const {
        menu({"File", "Link a project…"});
        giveFile(pathText(hero));
        finishWork();
    }
    void place(const QString& clip) const {
        click("Clip");
        pick({"Place a clip in this one", clip});
        finishWork();
    }

    std::filesystem::path hero = folder / "hero.inb";
    TypedSession source;
};

int lightnessAt(const QImage& image, const QPointF& place) {
    return image.pixelColor((place * image.devicePixelRatio()).toPoint()).lightness();
}

} // namespace

TEST_CASE_METHOD(LinkDesk, "two linked copies hand over a prop across a cut, and follow their revised source") {
    link();
    place("hero/Walk");
    link();
    enter("Position X", "1.5");
    place("hero 2/Walk");
    CHECK(session.clip().strips.size() == 2);

    menu({"Add", "Add cube"});
    const ObjectId prop = session.active();
    enter("Position X", "0.75");
    enter("Position Y", "1.28");
    for (const auto& [frameNumber, hand] : {std::pair(1, "hero/Hand.L"), {37, "hero 2/Hand.R"}}) {
        scrubTo(frameNumber);
        session.select({prop, part(hand)});
        menu({"Object", "Constrain", "Pick up"});
        menu({"Add", "Add camera at this view"});
        menu({"Animate", "Markers and range", "Cut to the selected camera"});
    }
    // The second walks at half the pace, so it is plain who has the prop.
    auto& lane = dynamic_cast<StripLane&>(widget("strip lane"));
    doubleClick(lane, lane.rectOf(1).center());
    enter("Speed", "0.5");
    keys("Escape");
    menu({"Animate", "Sequence", "Add a shot for each cut"});
    auto& sequence = dynamic_cast<SequenceView&>(widget("sequence"));
    REQUIRE(document().sequence.shots.size() == 2);
    const auto propAt = [&](int frameNumber) {
        click(sequence, {sequence.xOf(frameNumber + 0.5), 8});
        CHECK(session.frame().activeCamera()->id == document().sequence.shots[frameNumber < 37 ? 0 : 1].camera);
        return positionOf(prop).z();
    };
    CHECK(propAt(25) == Approx(0.9).margin(1e-3));
    CHECK(propAt(61) == Approx(1.35 + 0.45).margin(1e-3));

    source.type("object.rename", {"object=Hand.R", "name=Right paw"});
    source.type("keys.scale", {"clip=Walk", "factor=2", "about=1"});
    source.save(hero);
    click("Reload");
    finishWork();
    CHECK_NOTHROW(part("hero 2/Right paw"));
    CHECK(propAt(61) == Approx((1.35 + 0.45) / 2).margin(1e-3));
    keys("Ctrl+Z");
    CHECK(propAt(61) == Approx(1.35 + 0.45).margin(1e-3));
    keys("Ctrl+Shift+Z");
    reopen();
    CHECK(propAt(61) == Approx((1.35 + 0.45) / 2).margin(1e-3));
    waitFor([&] { return !sequence.thumbnails().of(document().sequence.shots[1]).isNull(); });
}

TEST_CASE_METHOD(LinkDesk,
                 "an override is reverted from the inspector, a missing source is found, and a project is packed") {
    link();
    session.select({part("hero/Cube")});
    enter("Scale X", "2");
    CHECK(isOverridden(document(), session.active()));
    pickAt(widget("Key Scale"), {5, 5}, {"Revert to the source"});
    CHECK_FALSE(isOverridden(document(), session.active()));

    writeScene(document(), folder / "shot.inb");
    std::filesystem::rename(hero, folder / "moved.inb");
    window.files().open(pathText(folder / "shot.inb"));
    click("Don't save");
    click("Find it…");
    giveFile(pathText(folder / "moved.inb"));
    waitFor([this] { return !document().links.begin()->second.isMissing(); });
    menu({"File", "Pack into one file…"});
    giveFile(pathText(folder / "packed.inb"));
    finishWork();
    source.load(folder / "packed.inb");
    CHECK((source.document().links.empty() && source.document().objects.size() == document().objects.size()));
}

TEST_CASE_METHOD(LinkDesk, "a strip is trimmed, split, reversed, masked and turned into keys by mouse") {
    link();
    place("hero/Walk");
    auto& lane = dynamic_cast<StripLane&>(widget("strip lane"));
    const QPointF start(lane.rectOf(0).left() + 2, 10);
    drag(lane, start, start + QPointF(xOf(8) - xOf(0), 0));
    CHECK(document().rate.frameAt(session.clip().strips[0].trim) == Approx(8));
    scrubTo(40);
    pickAt(lane, lane.rectOf(0).center(), {"Split at the playhead"});
    pickAt(lane, lane.rectOf(1).center(), {"Reverse"});
    CHECK(stage().position(part("Hips"), 64).z() == Approx(0.9 * 15 / 24).margin(0.05));
    pickAt(lane, lane.rectOf(1).center(), {"Moves", "Upper body"});
    CHECK(lane.rectOf(1).top() > lane.rectOf(0).bottom());
    const Document before = document();
    pickAt(lane, lane.rectOf(0).center(), {"Turn this track into keys"});
    finishWork();
    CHECK(session.clip().strips.empty());
    CHECK(poseGap(before, document(), session.clip().id, std::array{part("Toe.L"), part("Hand.R")}) < 1e-4F);
}

TEST_CASE_METHOD(KeyedDesk, "shots are trimmed, reordered and played through, and rendered as one video") {
    enter("Last frame", "10");
    menu({"Animate", "Sequence", "Add shot"});
    click("Clip");
    pick({"New clip"});
    click("shot.add");
    auto& view = dynamic_cast<SequenceView&>(widget("sequence"));
    const QPointF end(view.rectOf(0).right() - 2, 40);
    drag(view, end, end - QPointF(view.xOf(4) - view.xOf(0), 0));
    drag(view, view.rectOf(0).center(), view.rectOf(1).center());
    const std::vector<SequenceShot> shots = document().sequence.shots;
    CHECK((shots[0].name == "Shot 2" && shots[1].range == FrameRange{1, 6}));
    click("sequence.play");
    waitFor([&] { return session.clip().id == shots[1].clip; });
    waitFor([&] { return session.clip().id == shots[0].clip; });
    click("sequence.play");

    click("sequence.render");
    enter("Width", "32");
    enter("Height", "18");
    enter("Files", pathText(folder / "film.mp4"));
    finishWork();
    Warnings warnings;
    CHECK(readFootage(folder / "film.mp4", document().rate, Progress(), warnings)->frames.size() == 16);
}

TEST_CASE_METHOD(KeyedDesk, "the layer panel mutes, reorders and flattens") {
    click("key.auto");
    for (const auto& [kind, height] : {std::pair("New additive layer", "1"), {"New override layer", "5"}}) {
        click("Layer");
        pick({kind});
        enter("Position Y", height);
    }
    click("Layer");
    pick({"Layers panel"});
    QWidget& list = widget("layers");
    drag(list, {60, 12}, {60, 36});
    CHECK(positionOf(cube).y() == 6);
    click(list, QPointF(list.width() - 58, 36));
    CHECK(positionOf(cube).y() == 1);
    click("layer.flatten");
    CHECK(session.clip().layers.size() == 1);
    CHECK(positionOf(cube).y() == Approx(1));
}

TEST_CASE_METHOD(KeyedDesk, "a sound is trimmed, faded and turned down by dragging") {
    REQUIRE(runProcess({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=duration=3", folder / "tone.wav"}).status ==
            0);
    window.files().drop(pathText(folder / "tone.wav"));
    auto& lane = dynamic_cast<SoundLane&>(widget("sound lane"));
    waitFor([&] { return lane.rectOf(0).width() > 50; });
    const QPointF second(xOf(24) - xOf(0), 0);
    const QPointF end = lane.rectOf(0).bottomRight() - QPointF(1, 4);
    drag(lane, end, end - second);
    const QPointF handle = lane.rectOf(0).topLeft() + QPointF(3, 3);
    drag(lane, handle, handle + second);
    drag(lane, lane.rectOf(0).center(), lane.rectOf(0).center() + QPointF(0, 50), Qt::ControlModifier);
    const SoundEnvelope& envelope = session.clip().sounds[0].envelope;
    CHECK(envelope.to == Approx(2));
    CHECK(envelope.fadeIn == Approx(1));
    CHECK(envelope.volume == Approx(0.5));
}

TEST_CASE_METHOD(KeyedDesk, "a stroke shows on its frame, and moves with the keys there, which take colours") {
    scrubTo(20);
    click("sketch.toggle");
    drag(viewport(), {20, 40}, {120, 40});
    keys("Escape");
    const auto isDrawn = [this] { return picture(viewport()).pixelColor(70, 40).red() > 200; };
    CHECK(isDrawn());
    drag(sheet(), sheetAt("Selection", 20), sheetAt("Selection", 30));
    CHECK(keyFrames() == FrameList{10, 30, 40});
    CHECK_FALSE(isDrawn());
    scrubTo(30);
    CHECK(isDrawn());
    menu({"Animate", "Key colour", "Mark as extremes"});
    reopen();
    CHECK(curve().keys[1].purpose == KeyPurpose::Extreme);
    scrubTo(30);
    CHECK(isDrawn());
}

TEST_CASE_METHOD(KeyedDesk, "a playblast has the size and the frames that were asked for, and can be flipped against") {
    scrubTo(10);
    menu({"Render", "Playblast…"});
    for (const auto& [field, text] : {std::pair("From frame", "8"), {"To frame", "12"}, {"Width", "1600"}}) {
        enter(field, text);
    }
    click("Shot");
    enter("File", pathText(folder / "blast.mp4"));
    waitFor([this] { return stampOf(folder / "blast.mp4") && session.unfinishedWork().isEmpty(); });
    CHECK(runProcess({"ffprobe", "-v", "error", "-show_entries", "stream=width,height,nb_frames", "-of", "csv=p=0",
                      folder / "blast.mp4"})
              .output == "1600,900,5\n");

    const QPointF place = QPointF(viewport().width() / 2.0 + 10, pixelOf(Vec3(0, 0.5F, 0)).y());
    session.select({});
    const int lit = lightnessAt(picture(viewport()), place);
    session.select({cube});
    keys("Del");
    CHECK(lightnessAt(picture(viewport()), place) < lit - 40);
    menu({"Render", "Flip to the last playblast"});
    waitFor([&] { return std::abs(lightnessAt(picture(viewport()), place) - lit) < 10; });
    click("review.wipe");
    click("review.flip");
    waitFor([&] { return lightnessAt(picture(viewport()), place) < lit - 40; });
    CHECK(lightnessAt(picture(viewport()), place - QPointF(20, 0)) > lit - 10);
}

TEST_CASE_METHOD(KeyedDesk, "four views show the scene from three sides, and silhouettes are black") {
    click("view.four");
    auto& front = dynamic_cast<Viewport&>(widget("front viewport"));
    const QPointF middle(front.view().project(Vec3(0.3F, -0.3F, 0))->x(),
                         front.view().project(Vec3(0.3F, -0.3F, 0))->y());
    session.select({});
    click(front, middle);
    CHECK(session.active() == cube);
    session.select({});
    menu({"View", "Shading", "Shading: Silhouette"});
    waitFor([&] { return lightnessAt(picture(front), middle) < 10; });
    click("view.four");
    CHECK(find("front viewport") == nullptr);
}

TEST_CASE_METHOD(Desk, "a title is typed, bevelled and keyed") {
    menu({"Add", "Text"});
    const auto size = [this, text = session.active()]() -> Vec3 { return session.frame().find(text)->bounds.sizes(); };
    const Vec3 before = size();
    click("text box");
    keys("Ctrl+A");
    type("The End");
    waitFor([&] { return size().x() > 1.3F * before.x(); });
    enter("Depth", "0.5");
    click("Key Depth");
    reopen();
    CHECK(size().z() == Approx(0.5));
}

} // namespace inbetween
