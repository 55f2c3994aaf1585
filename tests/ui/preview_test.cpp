#include "core/base/files.h"
#include "core/edit/scene/looks.h"
#include "core/features/scene/surface.h"
#include "core/image/image_files.h"
#include "core/math/affine.h"
#include "tests/support/window/desk.h"
#include "ui/preview/preview_panel.h"
#include "ui/widgets/text.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QListWidget>
#include <QMimeData>

namespace inbetween {

using namespace hands;

namespace {

/// A selected cube on a floor, with a camera above, and six small frames to render.
struct ShotDesk : Desk {
    ShotDesk() {
        Stage3d start;
        start.document.clips.front().range = {1, 6};
        addPrimitive(start.document, schemaOf<Plane>());
        cube = start.cube({0, 1, 0});
        camera = addCamera(start.document, compose({{0, 1, 5}}));
        for (const auto& [property, number] : {std::pair("width", 64), {"height", 36}, {"samples", 4}}) {
            setStored(start.document, channelOf<Output>(start.document, Document::scene, property), number);
        }
        session.open(start.document, {});
        session.select({cube});
    }

    static PreviewView& picture() { return dynamic_cast<PreviewView&>(widget("preview")); }
    void waitUntilClean() const {
        waitFor([this] {
            return window.preview().qualityAt(session.time()) == PreviewQuality::Final &&
                   window.preview().shown()->quality == PreviewQuality::Final;
        });
    }
    QColor middle() const {
        waitUntilClean();
        return picture().picture().pixelColor(32, 18);
    }

    ObjectId cube;
    ObjectId camera;
};

} // namespace

TEST_CASE_METHOD(ShotDesk, "the preview follows edits and undo, focuses, renders a region and saves its picture") {
    menu({"Render", "Materials panel"});
    auto& presets = dynamic_cast<QListWidget&>(widget("material presets"));
    menu({"Render", "Preview panel"});
    const QColor grey = middle();
    click(*presets.viewport(), presets.visualItemRect(presets.item(1)).center());
    CHECK(middle().blue() > middle().red() + 50);
    keys("Ctrl+Z");
    CHECK(middle() == grey);
    waitFor([this] { return window.preview().qualityAt(document().rate.timeOf(6)) == PreviewQuality::Final; });
    CHECK(widget("render strip").isVisible());
    dynamic_cast<QDockWidget&>(*window.preview().parentWidget()).setFloating(false);
    enter("Preview exposure", "-2");
    waitFor([&] { return middle().red() < grey.red() - 40; });

    click("preview.focus");
    click(picture(), picture().pixelOf({0.5, 0.5}));
    CHECK(document().object(camera).find<Camera>()->focusDistance == Approx(4.5));
    click("preview.region");
    drag(picture(), picture().pixelOf({0.26, 0.26}), picture().pixelOf({0.74, 0.74}));
    waitUntilClean();
    CHECK(window.preview().shown()->image.width == 32);
    click("preview.save");
    giveFile(pathText(folder / "look.png"));
    CHECK(decode(*readPicture(folder / "look.png")).width == 64);
}

TEST_CASE_METHOD(ShotDesk, "the lit viewport casts shadows, and takes a dropped picture") {
    menu({"Add", "Light", "Add spot light"});
    menu({"View", "Shading", "Shading: Scene lights"});
    const auto brightnessAt = [this](const Vec3& place) {
        return Desk::picture(viewport()).pixelColor(pixelOf(place).toPoint()).green();
    };
    waitFor([&] { return brightnessAt({1.2F, 0, 0.4F}) > 80; });
    CHECK(brightnessAt({0.6F, 0, 0.4F}) < 20);

    writeFileAtomically(folder / "bricks_normal.png", encodePng({2, 2, {128, 128, 255, 255}}));
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(pathText(folder / "bricks_normal.png"))});
    const QPoint at = viewport().mapTo(&window, pixelOf(Vec3(0, 1, 0.5F)).toPoint());
    QDragEnterEvent entry(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &entry);
    QApplication::sendEvent(&window, &drop);
    CHECK(document().object(named("Cube material")).find<Material>()->hasBumps());
    menu({"Render", "Add studio lights"});
    reopen();
    CHECK(session.frame().lights.size() == 4);
}

TEST_CASE_METHOD(ShotDesk, "a playblast is recorded, and an export asks before it replaces") {
    menu({"Render", "Playblast…"});
    enter("File", pathText(folder / "blast.gif"));
    waitFor([this] { return std::filesystem::exists(folder / "blast.gif"); });
    const Pixels first = decode(*readPicture(folder / "blast.gif"));
    CHECK(first.at(first.width / 2, first.height / 2)[0] > first.at(4, 4)[0] + 30);

    writeFileAtomically(folder / "shot_0003.jpg", "kept");
    menu({"Render", "Export frames…"});
    enter("Step", "2");
    enter("Files", pathText(folder / "shot_####.jpg"));
    click("Resume");
    finishWork();
    CHECK(decode(*readPicture(folder / "shot_0003.jpg")).width == 64);
    CHECK_FALSE(std::filesystem::exists(folder / "shot_0002.jpg"));
}

} // namespace inbetween
