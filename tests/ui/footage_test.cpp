#include "core/base/files.h"
#include "core/commands/footage/tracking.h"
#include "core/features/footage/green_screen.h"
#include "core/features/footage/plate.h"
#include "core/io/frames/media.h"
#include "core/io/project/project_file.h"
#include "core/io/video/linked_footage.h"
#include "tests/support/footage.h"
#include "tests/support/performer.h"
#include "tests/support/window/desk.h"
#include "tests/support/workshop.h"
#include "ui/preview/lobe_plot.h"
#include "ui/viewport/footage/plate_view.h"
#include "ui/viewport/view/scene_drawing.h"

#include <QDropEvent>
#include <QMimeData>

namespace inbetween {

using namespace hands;

namespace {

struct FootageDesk : Desk {
    void drop(const std::filesystem::path& file, const QString& use = {}) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(pathText(file))});
        QDragEnterEvent entry({4, 4}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent dropped({4, 4}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &entry);
        QApplication::sendEvent(&window, &dropped);
        use.isEmpty() ? void() : click(use);
        finishWork();
    }

    std::filesystem::path written(const std::string& name, const Pixels& pixels) const {
        writeFileAtomically(folder / name, encodePng(pixels));
        return folder / name;
    }
    PlateView plate() const { return PlateView::of(session, viewport().view()).value(); }
    QPointF pixelAt(const Vec2& place) const { return {plate().pixelOf(place).x(), plate().pixelOf(place).y()}; }
    QColor shownAt(const Vec2& place) const { return picture(viewport()).pixelColor(pixelAt(place).toPoint()); }
    const Tracking& tracking() const { return *document().object(named("Tracked camera")).find<Tracking>(); }

    /// The solved track that is nearest to a place in the picture.
    Tracking::Sighting trackNear(const Vec2& place) const {
        return std::ranges::min(plate().sightings(), {}, [&](const Tracking::Sighting& own) {
            return own.state == TrackState::Solved ? (own.place - place).norm() : HUGE_VALF;
        });
    }
};

} // namespace

TEST_CASE_METHOD(FootageDesk, "a dropped video becomes a film with a walking character and its shadow") {
    // Each statement that acts is one gesture: there are twelve, and one more to keep the render short.
    Athlete athlete;
    athlete.document.clips.resize(1);
    writeScene(athlete.document, folder / "figure.inb");
    runFfmpeg({"-i", yardFootage(), "-vf", "scale=480:-2", folder / "yard.mp4"});
    drop(folder / "yard.mp4", "Track the camera");
    REQUIRE(named("Tracked camera"));
    REQUIRE(viewport().navigator().shotCamera());
    drop(folder / "figure.inb");
    CHECK(viewport().navigator().shotCamera());
    click("pen.toggle");
    click(viewport(), pixelOf(Vec3(-1, 0, 0)));
    click(viewport(), pixelOf(Vec3(1, 0, 0)));
    keys("Return");
    menu({"Motion", "Walk along the path"});
    finishWork();
    menu({"Render", "Export frames…"});
    enter("Step", "48");
    enter("Files", pathText(folder / "film.mp4"));
    finishWork();

    const OpenedFootage film = openFootage(folder / "film.mp4", {.withSound = true}, Progress());
    CHECK(film.sound);
    const Pixels made = decode(*film.footage->frame(48));
    const Pixels filmed = decode(*openFootage(folder / "yard.mp4", {}, Progress()).footage->frame(48));
    const Frame frame = stage().frame(49);
    const auto brightnessAt = [&camera = *frame.activeCamera()](const Pixels& pixels, const Vec3& point) {
        const Vec2 uv = camera.plate.uvOf(camera.lens.placeOf(camera.world.inverse() * point));
        return pixels.at(static_cast<int>(uv.x() * 480), static_cast<int>(uv.y() * 270))[1];
    };
    const Vec3 hips = frame.find(named("Hips"))->world.translation();
    CHECK(std::abs(hips.x()) < 1.1F);
    const Vec3 shadow = hips - hips.y() * Vec3(0.6F, 1, 2.0F / 3);
    CHECK(brightnessAt(made, shadow) < brightnessAt(filmed, shadow) - 15);
    CHECK(brightnessAt(made, hips + Vec3(1, -hips.y(), 0.3F)) ==
          Approx(brightnessAt(filmed, hips + Vec3(1, -hips.y(), 0.3F))).margin(8));
}

TEST_CASE_METHOD(FootageDesk, "a track is corrected, levelled, scaled and lit by mouse") {
    menu({"Footage", "Track the camera"});
    giveFile(pathText(yardFootage()));
    finishWork();
    click(widget("track errors"), {widget("track errors").width() / 2.0, 40});
    CHECK(frame() == Approx(49).margin(1));

    menu({"Footage", "Edit tracks"});
    const std::size_t count = plate().sightings().size();
    const Vec2 corner = trackNear({0.2F, 0.1F}).place;
    click(viewport(), pixelAt(corner));
    CHECK(plate().sightings().size() == count - 1);
    drag(viewport(), pixelAt(corner - Vec2(0.1F, 0.1F)), pixelAt(corner + Vec2(0.1F, 0.1F)));
    const std::size_t left = plate().sightings().size();
    CHECK(left < count - 3);
    click(viewport(), pixelAt(corner));
    finishWork();
    CHECK(plate().sightings().size() == left + 1);
    menu({"Footage", "Mask a region"});
    drag(viewport(), pixelAt({-0.85F, 0.45F}), pixelAt({-0.6F, -0.45F}));
    CHECK(tracking().isMasked({-0.7F, 0}));
    click("camera.track");
    finishWork();
    CHECK(tracking().stateOf(tracking().points.size() - 1) == TrackState::Solved);

    const std::array points{trackNear({-0.2F, -0.3F}), trackNear({0.5F, -0.3F}), trackNear({-0.3F, -0.12F})};
    click("footage.floor");
    std::ranges::for_each(points, [&](const Tracking::Sighting& own) { click(viewport(), pixelAt(own.place)); });
    CHECK(plate().pointOf(points[0]).norm() < 1e-3F);
    CHECK(std::abs(plate().pointOf(points[2]).y()) < 1e-3F);
    click("footage.scale");
    std::ranges::for_each(std::span(points).first(2),
                          [&](const Tracking::Sighting& own) { click(viewport(), pixelAt(own.place)); });
    waitFor([] { return QApplication::activeModalWidget(); });
    type("2,5");
    keys("Return");
    CHECK(gap(plate().pointOf(points[1]), Vec3(2.5F, 0, 0)) < 1e-3F);

    click("footage.sun");
    drag(viewport(), pixelOf(Vec3(1.5F, 0, -0.5F)), pixelOf(Vec3(0.5F, 1, 0)));
    click(viewport(), pixelOf(Vec3(0.5F, 0, 0)));
    REQUIRE(session.frame().lights.size() == 1);
    CHECK(gap(session.frame().lights[0].direction, Vec3(1, -1, -0.5F).normalized()) < 0.04F);

    // With the sun in place, another floor leaves the heading as it is.
    const Affine seen = session.frame().activeCamera()->world;
    click("footage.floor");
    std::ranges::for_each(std::array{points[2], points[1], points[0]},
                          [&](const Tracking::Sighting& own) { click(viewport(), pixelAt(own.place)); });
    CHECK(gap(session.frame().activeCamera()->world.matrix(), seen.matrix()) < 0.01F);

    CHECK(projectText(replayedLog()) == projectText(document()));
    const std::string text = projectText(document());
    keys("Ctrl+Z");
    CHECK(projectText(document()) != text);
    keys("Ctrl+Shift+Z");
    reopen();
    CHECK(projectText(document()) == text);
}

TEST_CASE_METHOD(FootageDesk,
                 "the viewport shows each frame of a plate in its own colours, with shadows on a catcher") {
    for (int number = 1; number <= 3; ++number) {
        written("f" + std::to_string(number) + ".png",
                {160, 90, {static_cast<std::uint8_t>(60 * number), 200, 90, 255}});
    }
    menu({"Footage", "Add a plate…"});
    giveFile(pathText(folder / "f2.png"));
    click("The whole sequence");
    finishWork();
    menu({"Footage", "Add a floor that catches shadows"});
    menu({"Add", "Add cube"});
    enter("Position Y", "0.5");
    menu({"Edit", "Select none"});
    for (const int number : {3, 1, 2}) {
        session.setTime(document().rate.timeOf(number));
        for (const Vec2& place : {Vec2(0.6F, 0.4F), Vec2(0.6F, -0.4F)}) {
            waitFor([&] { return shownAt(place) == QColor(60 * number, 200, 90); });
        }
    }
    menu({"View", "Shading", "Shading: Scene lights"});
    waitFor([&] { return picture(viewport()).pixelColor(pixelOf(Vec3(-0.85F, 0, -0.5F)).toPoint()).green() < 175; });
    CHECK(shownAt({0.6F, -0.4F}).green() == Approx(200).margin(1));
}

TEST_CASE_METHOD(FootageDesk, "a photograph is matched by its lines, projected, and seen from a free camera") {
    drop(written("room.png", painted(160, 90, [](const Vec2& uv) { return Vec3(uv.x(), uv.y(), 0.5F); })),
         "Match a camera");
    const ObjectId camera = named("Plate camera");
    const Vec2 end = MatchCamera::pointsOf(document().object(camera), false)[3].value.head<2>();
    const QPointF held = pixelAt(end);
    const float span = (plate().pixelOf({0.1F, 0}) - plate().pixelOf({0, 0})).norm();
    wheel(viewport(), held, 2);
    CHECK((pixelAt(end) - held).manhattanLength() < 2);
    CHECK((plate().pixelOf({0.1F, 0}) - plate().pixelOf({0, 0})).norm() == Approx(span * 1.25 * 1.25));
    const std::size_t before = steps();
    drag(viewport(), pixelAt(end), pixelAt(end + Vec2(0, 0.01F)));
    CHECK(steps() == before + 1);
    // The first line now runs along X on the floor.
    const Vectors ends = MatchCamera::pointsOf(document().object(camera), false);
    const auto onFloor = [&](std::size_t index) {
        return viewport()
            .view()
            .onPlane(plate().pixelOf(ends[index].value.head<2>()), Vec3::Zero(), Vec3::UnitY())
            .value();
    };
    CHECK(gap((onFloor(1) - onFloor(0)).normalized(), Vec3::UnitX()) < 0.01F);
    CHECK(onFloor(8).norm() < 0.01F);
    keys("Escape");

    const QColor origin = shownAt(ends[8].value.head<2>() + Vec2(0.04F, 0));
    const Vec3 spot =
        viewport()
            .view()
            .onPlane(plate().pixelOf(ends[8].value.head<2>() + Vec2(0.04F, 0)), Vec3::Zero(), Vec3::UnitY())
            .value();
    session.select({named("Floor")});
    menu({"Footage", "Project photographs"});
    session.select({named("Free camera")});
    enter("Position Y", "2");
    menu({"View", "Show", "Show thirds"});
    waitFor(
        [&] { return std::abs(picture(viewport()).pixelColor(pixelOf(spot).toPoint()).green() - origin.green()) < 4; });
    menu({"Footage", "Render all round this camera"});
    CHECK(outputOf(document()).aspect() == 2);
}

TEST_CASE_METHOD(FootageDesk, "green-screen footage is keyed on a card") {
    drop(written("actor.png", painted(64, 64,
                                      [](const Vec2& uv) {
                                          return uv.x() < 0.5F ? Vec3(0.9F, 0.2F, 0.2F) : Vec3(0.1F, 0.7F, 0.2F);
                                      })),
         "Green screen");
    menu({"View", "Frame the selection"});
    const auto colourAt = [&](float x) { return picture(viewport()).pixelColor(pixelOf(Vec3(x, 1.6F, 0)).toPoint()); };
    waitFor([&] { return colourAt(-0.5F).red() > 220; });
    CHECK(colourAt(0.5F).green() < 90);
    enter("Crop left", "0.4");
    waitFor([&] { return colourAt(-0.5F).red() < 90; });
}

TEST_CASE_METHOD(FootageDesk, "a dropped table becomes a material, whose lobe is plotted") {
    writeFileAtomically(folder / "copper.binary", ggxTable({0.9F, 0.5F, 0.4F}, 0.3));
    menu({"Add", "Add sphere"});
    drop(folder / "copper.binary");
    CHECK(document().object(named("copper")).find<Material>()->metallic > 0.9F);
    menu({"Render", "Materials panel"});
    auto& plot = static_cast<LobePlot&>(widget("lobe plot"));
    click(plot, {plot.width() / 2.0 - 30, plot.height() - 8 - 30 * std::numbers::sqrt3});
    const std::vector<Vec3> lobe = plot.lobe();
    const auto peak = std::ranges::max_element(lobe, {}, [](const Vec3& own) { return own.x(); }) - lobe.begin();
    CHECK(180.0 * static_cast<double>(peak) / static_cast<double>(lobe.size()) - 90 == Approx(30).margin(2));
    reopen();
    CHECK(document().object(named("copper")).find<Material>()->isMeasured());
}

} // namespace inbetween
