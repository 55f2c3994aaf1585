#include "core/base/files.h"
#include "core/image/image_files.h"
#include "tests/support/window/desk.h"

#include <QLabel>

namespace inbetween {
using namespace hands;
namespace {

/// The mean column of the pixels that differ from the left end of their row.
double subjectColumn(const std::filesystem::path& file) {
    const Pixels pixels = decode(*readPicture(file));
    double sum = 0;
    double count = 0;
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            if (std::abs(pixels.at(x, y)[1] - pixels.at(0, y)[1]) > 25) {
                sum += x;
                ++count;
            }
        }
    }
    REQUIRE(count > 20);
    return sum / count;
}

QString exportState() {
    return dynamic_cast<QLabel&>(widget("State")).text();
}

} // namespace

TEST_CASE_METHOD(Desk, "a sphere is animated, saved, reopened and exported by mouse and keyboard") {
    menu({"Add", "Add sphere"});
    dragArrow(0, -2);
    const Vec3 start = positionOf(named("Sphere"));
    click("key.set");
    scrubTo(5);
    dragArrow(0, 4);
    const Vec3 end = positionOf(named("Sphere"));
    keys("I");
    REQUIRE(gap(start, Vec3(-2, 0, 0)) < 0.05F);
    REQUIRE(gap(end, Vec3(2, 0, 0)) < 0.05F);

    keys("Ctrl+Z");
    CHECK(framesOf(stage().track(named("Sphere"), "position").curves[0]) == FrameList{1});
    keys("Ctrl+Shift+Z");
    CHECK(framesOf(stage().track(named("Sphere"), "position").curves[0]) == FrameList{1, 5});

    keys("Ctrl+S");
    giveFile(pathText(folder / "ball.inb"));
    waitFor([&] { return !session.modified(); });
    menu({"File", "New"});
    REQUIRE(!named("Sphere"));
    menu({"File", "Open…"});
    giveFile(pathText(folder / "ball.inb"));
    waitFor([&] { return static_cast<bool>(named("Sphere")); });

    scrubTo(3);
    CHECK(gap(positionOf(named("Sphere")), (start + end) / 2) < 1e-5F);
    scrubTo(2); // A quarter of the way in time, an eased move has gone 3t² - 2t³ = 5/32 of the distance.
    CHECK(gap(positionOf(named("Sphere")), start + (end - start) * 5 / 32) < 1e-5F);

    menu({"Render", "Export frames…"});
    enter("To frame", "5");
    enter("Width", "96");
    enter("Height", "54");
    click("Export");
    waitFor([] { return exportState().startsWith("Wrote 5 frames"); });
    const double first = subjectColumn(folder / "frames/ball_0001.png");
    const double middle = subjectColumn(folder / "frames/ball_0003.png");
    CHECK(middle > first + 10);
    CHECK(subjectColumn(folder / "frames/ball_0005.png") > middle + 10);
}

TEST_CASE_METHOD(Desk, "the editor stays usable during an export, which can be cancelled") {
    menu({"Add", "Add cube"});
    menu({"Render", "Export frames…"});
    enter("Samples", "100000");
    enter("Files", pathText(folder / "slow_##.png"));
    REQUIRE(exportState().startsWith("Rendering"));
    scrubTo(30);
    CHECK(frame() == Approx(30));
    click("Cancel");
    CHECK(exportState().startsWith("Cancelled"));
    CHECK(!std::filesystem::exists(folder / "slow_01.png"));
}

TEST_CASE_METHOD(Desk, "unsaved work is not dropped without asking") {
    menu({"Add", "Add cone"});
    menu({"File", GENERATE("New", "Quit")});
    CHECK(message().contains("not saved"));
    click("Cancel");
    CHECK(named("Cone"));
    CHECK(window.isVisible());
    menu({"File", "New"});
    click("Don't save");
    CHECK(!named("Cone"));
}

TEST_CASE_METHOD(Desk, "a file that cannot be read gives one message and leaves the scene alone") {
    menu({"Add", "Add cube"});
    const Document before = document();
    writeFileAtomically(folder / "cut.glb", "glTF\2");
    menu({"File", GENERATE("Import…", "Open…")});
    giveFile(pathText(folder / "cut.glb"));
    CHECK(message().contains("cut.glb"));
    click("OK");
    CHECK(document() == before);
}

TEST_CASE_METHOD(Desk, "an import adds to the scene in one step") {
    menu({"Add", "Add cube"});
    const Document before = document();
    writeFileAtomically(folder / "tile.obj", "o Tile\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    menu({"File", "Import…"});
    giveFile(pathText(folder / "tile.obj"));
    waitFor([&] { return static_cast<bool>(named("Tile")); });
    CHECK(named("Cube"));
    keys("Ctrl+Z");
    CHECK(document() == before);
}

TEST_CASE_METHOD(Desk, "a character opens textured, and its clip is chosen by mouse", "[samples]") {
    if (const auto fox = sampleFile("gltf/Fox.glb")) {
        keys("Ctrl+O");
        giveFile(pathText(*fox));
        waitFor([&] { return static_cast<bool>(named("fox")); });
        click("Clip");
        pick({"Run"});
        CHECK(session.clip().name == "Run");
        const QImage shown = picture(viewport());
        int orange = 0;
        for (int pixel = 0; pixel < shown.width() * shown.height(); ++pixel) {
            const QColor colour = shown.pixelColor(pixel % shown.width(), pixel / shown.width());
            orange += colour.hue() > 15 && colour.hue() < 40 && colour.saturation() > 150 ? 1 : 0;
        }
        CHECK(orange > 5000);
    }
}

} // namespace inbetween
