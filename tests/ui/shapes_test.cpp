#include "core/base/files.h"
#include "core/commands/shapes.h"
#include "core/edit/paths/points.h"
#include "core/evaluate/values.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/shapes/plant.h"
#include "core/features/shapes/sweep.h"
#include "core/io/scene_files.h"
#include "tests/support/meshes.h"
#include "tests/support/window/desk.h"
#include "tests/support/window/hands.h"
#include "tests/support/workshop.h"
#include "ui/morph/morph_view.h"
#include "ui/widgets/text.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QTest>

namespace inbetween {
namespace {

struct ShapeDesk : Desk {
    Shared<Mesh> activeMesh() const { return session.frame().find(session.active())->mesh(); }

    /// Selects it after what is selected.
    ObjectId addBeside(const QString& entry, const QString& x) {
        ObjectIds selected = session.selection();
        hands::menu({"Add", entry});
        hands::enter("Position X", x);
        selected.push_back(session.active());
        session.select(selected);
        return selected.back();
    }

    /// Adds a live shape, after what it is to be made from.
    void addWithSources(const QString& group, const QString& entry) {
        if (entry.startsWith("Morph") || entry.startsWith("Scatter")) {
            addBeside("Add cone", "-2");
        }
        if (entry.startsWith("Morph") || entry.startsWith("Scatter") || entry.startsWith("Vox")) {
            addBeside("Add cube", "1");
        }
        if (entry.endsWith("cloud")) {
            addBeside("Add torus", "1");
        }
        hands::menu(group.isEmpty() ? QStringList{"Add", entry} : QStringList{"Add", group, entry});
        if (entry.endsWith("depth image")) {
            writeFileAtomically(folder / "depth.png", encodePng(spot({0.3F, 0.3F}, Vec3::Ones())));
            hands::click("Depth image");
            hands::giveFile(pathText(folder / "depth.png"));
        }
    }

    static QPlainTextEdit& writeRules(const QString& rules) {
        auto& box = dynamic_cast<QPlainTextEdit&>(hands::widget("rules box"));
        hands::click(*box.viewport(), {20, 20});
        box.selectAll();
        QTest::keyClicks(&box, rules);
        return box;
    }

    static std::string problem() { return dynamic_cast<QLabel&>(hands::widget("problem")).text().toStdString(); }
};

} // namespace

TEST_CASE_METHOD(ShapeDesk, "each kind of handle changes its live shape, is keyed and undone, and is saved") {
    using namespace hands;
    const auto [group, entry, property] = GENERATE(
        table<const char*, const char*, const char*>({{"Sweep", "Sweep along a path", "end"},
                                                      {"Sweep", "Sweep along a path", "width"},
                                                      {"Sweep", "Lathe", "angle"},
                                                      {"Sweep", "Lathe", "centre"},
                                                      {"Sweep", "Extrude a path", "depth"},
                                                      {"Sweep", "Extrude a path", "taper"},
                                                      {"Patch", "Bézier patch", "net"},
                                                      {"Patch", "Coons patch", "bulge"},
                                                      {"Patch", "NURBS patch", "weights"},
                                                      {"Implicit surface", "Metaballs", "centres"},
                                                      {"Implicit surface", "Metaballs", "radii"},
                                                      {"Implicit surface", "Voxelise as blocks", "cell"},
                                                      {"Implicit surface", "Surface from a point cloud", "bridge"},
                                                      {"Implicit surface", "Surface from a depth image", "depth"},
                                                      {"Implicit surface", "Surface from a depth image", "width"},
                                                      {"Fractal", "Terrain", "height"},
                                                      {"Fractal", "Sierpinski tetrahedron", "size"},
                                                      {"Plant", "Fern", "growth"},
                                                      {"Plant", "Fern", "size"},
                                                      {"", "Scatter copies", "size"},
                                                      {"Morph", "Image morph that fills the camera", "distance"},
                                                      {"Morph", "Morph two shapes", "amount"}}));
    INFO(entry << ", " << property);
    addWithSources(group, entry);
    click("tool.select");
    menu({"View", workspace.actions.action("view.frameAll")->text()});
    const ObjectId shape = session.active();
    const std::vector<ControlPoint> points = controlPointsOf(document(), session.request(), shape);
    const auto knob = std::ranges::find(points, std::string(property),
                                        [](const ControlPoint& point) { return point.channel.property; });
    REQUIRE(knob != points.end());
    Box box = worldBounds(*session.frame().find(shape));
    viewport().navigator().frameBox(box.extend(knob->place));
    session.setMode([](Mode& mode) { mode.autoKey = true; });
    const Shared<Mesh> before = activeMesh();
    const QPointF way = QString(property) == "angle" ? QPointF(-40, -25) : QPointF(-25, 25);
    drag(viewport(), pixelOf(knob->place), pixelOf(knob->place) + way);
    const Shared<Mesh> after = activeMesh();
    CHECK(largestGap(before->points, after->points) > 0.005F);
    CHECK(isKeyed(document(), session.clip().id, knob->channel));
    keys("Ctrl+Z");
    CHECK(largestGap(before->points, activeMesh()->points) == 0);
    keys("Ctrl+Shift+Z");
    reopen();
    CHECK(largestGap(after->points, session.frame().find(shape)->mesh()->points) == 0);
}

TEST_CASE_METHOD(ShapeDesk, "a solid's handles move and select the meshes that it is made from") {
    addBeside("Add cube", "0");
    const ObjectId cutter = addBeside("Add cube", "0.75");
    hands::menu({"Add", "Solid", "Difference"});
    const ObjectId solid = session.active();
    session.setMode([](Mode& mode) { mode.autoKey = true; });
    const auto handle = [&]() -> Vec3 { return positionOf(cutter) + Vec3::Constant(0.5F); };
    const Vec3 before = handle();
    hands::drag(viewport(), pixelOf(before), pixelOf(before) + QPointF(-25, -15));
    const Vec3 overlap = Vec3::Ones() - (handle() - before + Vec3(0.75F, 0, 0)).cwiseAbs();
    CHECK((handle() - before).norm() > 0.05F);
    CHECK(session.active() == solid);
    CHECK(volumeOf(*activeMesh()) == Approx(1 - overlap.prod()).epsilon(1e-4));
    CHECK(isKeyed(document(), session.clip().id, transformChannel(cutter, "position")));
    REQUIRE(!workspace.channels.summary().tracks.empty());
    CHECK(workspace.channels.summary().tracks.front().channel->object == cutter);
    hands::keys("Ctrl+Z");
    CHECK(volumeOf(*activeMesh()) == Approx(0.75).epsilon(1e-4));
    hands::click(viewport(), pixelOf(before));
    CHECK(session.active() == cutter);
}

TEST_CASE_METHOD(ShapeDesk, "a sweep's end follows the mouse along a path that leads into the view") {
    hands::menu({"Add", "Sweep", "Sweep along a path"});
    hands::click("tool.select");
    const Shared<Rail> rail = session.frame().find(named("Sweep path"))->course->rail;
    const auto pixelAt = [&](double share) { return pixelOf(rail->pointAt(share * rail->length()).cast<float>()); };
    hands::press(viewport(), pixelAt(1));
    for (int step = 19; step >= 2; --step) {
        hands::move(viewport(), pixelAt(step / 20.0));
    }
    hands::release(viewport(), pixelAt(0.1));
    CHECK(document().object(session.active()).find<Sweep>()->end == Approx(0.1).margin(0.015));
}

TEST_CASE_METHOD(ShapeDesk, "what is still being typed is saved, and is kept when something else is selected") {
    const ObjectId cube = addBeside("Add cube", "3");
    hands::menu({"Add", "Plant", "Weed"});
    const ObjectId plant = session.active();
    hands::keys("Ctrl+S");
    hands::giveFile(pathText(folder / "shot.inb"));
    finishWork();
    const auto saved = [&] {
        hands::keys("Ctrl+S");
        finishWork();
        Warnings warnings;
        return *readScene(session.file(), warnings).object(plant).find<Plant>();
    };
    hands::click("Seed");
    hands::type("77");
    CHECK(saved().seed == 77);
    writeRules("start: F F");
    CHECK(saved().rules == "start: F F");
    writeRules("start: F L");
    hands::click(hands::widget("outliner"), {80, 10});
    CHECK(session.active() == cube);
    CHECK(document().object(plant).find<Plant>()->rules == "start: F L");
}

TEST_CASE_METHOD(ShapeDesk, "a Koch curve's corner is dragged, and a depth past the limit is refused") {
    hands::menu({"Add", "Fractal", "Koch curve"});
    hands::click("tool.select");
    const auto length = [this] { return session.frame().find(session.active())->course->rail->length(); };
    const double before = length();
    const QPointF corner = pixelOf(controlPointsOf(document(), session.request(), session.active()).at(1).place);
    hands::drag(viewport(), corner, corner + QPointF(60, 0));
    const double after = length();
    CHECK(after > before + 0.5);
    QString refusal;
    const QObject listener;
    QObject::connect(&session, &EditorSession::refused, &listener, [&](const QString& reason) { refusal = reason; });
    hands::enter("Depth", "10");
    CHECK(refusal.contains("3,145,728 pieces"));
    CHECK(length() == after);
    hands::enter("Depth", "2");
    CHECK(dynamic_cast<QLabel&>(hands::widget("Notice")).text().isEmpty());
}

TEST_CASE_METHOD(ShapeDesk, "a plant's rules are edited, and a mistake shows where it is") {
    hands::menu({"Add", "Plant", "Weed"});
    CHECK(writeRules("start: F ] F").extraSelections().at(0).cursor.selectedText() == "]");
    CHECK(dynamic_cast<QLabel&>(hands::widget("Rules problem")).text().startsWith("Line 1, column 10"));
    writeRules("start: F L");
    hands::waitFor([this] { return activeMesh()->faceCount() == 9; });

    hands::choose("Preset", "Bush");
    CHECK(document().object(session.active()).find<Plant>()->rules == Plant::presets[2].rules);
    const std::size_t faces = activeMesh()->faceCount();
    hands::menu({"Object", "Make editable"});
    CHECK(document().object(session.active()).find<StoredMesh>()->mesh->faceCount() == faces);
}

TEST_CASE_METHOD(ShapeDesk, "a solid is cut from the selection, and a morph offers distance fields") {
    addBeside("Add cube", "0");
    SECTION("solid") {
        addBeside("Add cube", "0.75");
        hands::menu({"Add", "Solid", "Difference"});
        CHECK(volumeOf(*activeMesh()) == Approx(0.75).epsilon(1e-4));
        hands::choose("Operation", "Union");
        CHECK(volumeOf(*activeMesh()) == Approx(1.75).epsilon(1e-4));
    }
    SECTION("morph") {
        addBeside("Add torus", "2");
        hands::menu({"Add", "Morph", "Morph two shapes"});
        CHECK_THAT(problem(), ContainsSubstring("not star-shaped"));
        hands::click("Use distance fields");
        CHECK(isSound(*activeMesh()));
        CHECK(volumeOf(*activeMesh()) > 0.3F);
    }
}

TEST_CASE_METHOD(ShapeDesk, "the morph editor takes two pictures, and lines their features up as they are marked") {
    using namespace hands;
    writeFileAtomically(folder / "red.png", encodePng(spot({0.4F, 0.4F}, {1, 0, 0})));
    writeFileAtomically(folder / "blue.png", encodePng(spot({0.56F, 0.4F}, {0, 0, 1})));
    menu({"Add", "Morph", "Image morph that fills the camera"});
    click("first picture");
    giveFile(pathText(folder / "red.png"));
    click("second picture");
    giveFile(pathText(folder / "blue.png"));
    const auto view = [](const QString& name) -> MorphView& { return dynamic_cast<MorphView&>(widget(name)); };
    const auto dragIn = [&](const QString& name, const Vec2& from, const Vec2& to) {
        drag(view(name), view(name).pixelOf(from), view(name).pixelOf(to));
    };
    const auto middle = [&] {
        return view("morphed picture")
            .grab()
            .toImage()
            .pixelColor(view("morphed picture").pixelOf({0.48F, 0.4F}).toPoint());
    };
    CHECK(middle() == QColor(Qt::black));
    SECTION("lines") {
        dragIn("first picture", {0.4F, 0.2F}, {0.4F, 0.6F});
        dragIn("second picture", {0.4F, 0.3F}, {0.56F, 0.3F});
    }
    SECTION("net") {
        choose("morph method", "Net");
        dragIn("second picture", {0.4F, 0.4F}, {0.56F, 0.4F});
    }
    move(view("morphed picture"), {2, 2});
    CHECK(middle() == QColor(128, 0, 128));
    keys("Ctrl+Z");
    CHECK(middle() == QColor(Qt::black));
    keys("Ctrl+Shift+Z");
    const ObjectId material = imageMorphOf(document(), session.active())->material;
    reopen();
    CHECK(decode(*session.frame().materials.at(material).emissionMap.picture).at(61, 51) == Rgba8{128, 0, 128, 255});
}

} // namespace inbetween
