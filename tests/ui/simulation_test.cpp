#include "core/features/simulation/elastic.h"
#include "core/features/simulation/force_field.h"
#include "core/features/simulation/particle_look.h"
#include "core/features/simulation/rigid_body.h"
#include "core/features/simulation/spring_bones.h"
#include "tests/support/lab.h"
#include "tests/support/meshes.h"
#include "tests/support/window/desk.h"

#include <QLabel>

namespace inbetween {

using namespace hands;

namespace {

struct SimulationDesk : Desk {
    /// What the viewport shows, once it is the true frame.
    PlacedObject shown(ObjectId object) const {
        waitFor([this] { return !session.frame().pending; });
        return *session.frame().find(object);
    }
};

} // namespace

TEST_CASE_METHOD(SimulationDesk, "a plane becomes cloth, is pinned, blows in a wind, and goes back on undo") {
    menu({"Add", "Add plane"});
    const ObjectId cloth = session.active();
    enter("Divisions", "12");
    CHECK_FALSE(find("simulation lane"));
    menu({"Simulate", "Cloth", "Silk"});
    menu({"View", "Look from", "View: Top"});
    viewport().navigator().frameBox({Vec3::Constant(-2.5F), Vec3::Constant(2.5F)});
    SECTION("by painting") {
        click("Paint pins");
        for (int stroke = 0; stroke < 6; ++stroke) {
            drag(viewport(), pixelOf(Vec3(-2, 0, -1.99F)), pixelOf(Vec3(2, 0, -1.99F)));
        }
        click("Paint");
    }
    SECTION("by selecting points") {
        menu({"Mesh", workspace.actions.action("mesh.edit")->text()});
        drag(viewport(), pixelOf(Vec3(-2.2F, 0, -2.2F)), pixelOf(Vec3(2.2F, 0, -1.9F)));
        menu({"Simulate", "Pins", "Pin the selected points"});
        menu({"Mesh", workspace.actions.action("mesh.edit")->text()});
    }
    menu({"Simulate", "Force", "Wind"});
    enter("Rotation Y", "-90");
    scrubTo(60);
    const PlacedObject breezy = shown(cloth);
    CHECK(breezy.bounds.max().y() > -0.05F);
    CHECK(breezy.bounds.min().y() < -0.3F);
    waitFor([this] { return !workspace.simulator.isBusy(); });
    CHECK(workspace.simulator.reported()->frame == 120);
    CHECK(picture(widget("simulation lane")).pixelColor(static_cast<int>(xOf(100)), 8).blue() > 150);

    enter("Speed", "-5");
    CHECK(shown(cloth).bounds.center().z() < breezy.bounds.center().z() - 1);
    keys("Ctrl+Z");
    CHECK(largestGap(shown(cloth).mesh()->points, breezy.mesh()->points) == 0);
    reopen();
    scrubTo(60);
    CHECK(largestGap(shown(cloth).mesh()->points, breezy.mesh()->points) == 0);
    waitFor([this] { return !workspace.simulator.isBusy(); });
}

TEST_CASE_METHOD(SimulationDesk, "a cube falls as a rigid body from a keyed frame, and is baked to keys") {
    menu({"Add", "Add cube"});
    const ObjectId cube = session.active();
    enter("Position Y", "3");
    menu({"Simulate", "Rigid body"});
    REQUIRE(named("Floor"));
    click("Physics");
    click("Key Physics");
    scrubTo(30);
    click("Physics");
    click("Key Physics");
    CHECK(shown(cube).world.translation().y() == 3);
    scrubTo(100);
    CHECK(shown(cube).world.translation().y() == Approx(0.5).margin(0.01));
    menu({"Simulate", "Bake the simulation to keys"});
    finishWork();
    CHECK(stage().position(cube, 100).y() == Approx(0.5).margin(0.01));
    CHECK_FALSE(document().object(cube).find<RigidBody>()->physics);
}

TEST_CASE_METHOD(SimulationDesk, "each preset moves and shows with one click, and undo takes it all away") {
    const auto [group, name] = GENERATE(table<const char*, const char*>({{"Particles", "Sparks"},
                                                                         {"Particles", "Snow"},
                                                                         {"Particles", "Spray"},
                                                                         {"Particles", "Flock"},
                                                                         {"Liquid", "Water"},
                                                                         {"Liquid", "Tap"},
                                                                         {"Liquid", "Honey"}}));
    menu({"Simulate", group, name});
    const ObjectId source = session.active();
    shown(source);
    const QImage before = picture(viewport());
    scrubTo(12);
    CHECK(shown(source).mesh()->points.size() > 100);
    CHECK(session.frame().problems.empty());
    CHECK(picture(viewport()) != before);
    keys("Ctrl+Z");
    CHECK(document().objects.size() == 1);
    waitFor([] { return !find("simulation lane"); });
}

TEST_CASE_METHOD(SimulationDesk, "particles become copies of an object, and a failing solver says why") {
    menu({"Add", "Add cone"});
    menu({"Simulate", "Particles", "Sparks"});
    const ObjectId sparks = session.active();
    scrubTo(10);
    doubleClick(widget("Size over life"), {100, 20});
    CHECK(document().object(sparks).find<ParticleLook>()->size->keys.size() == 4);
    choose("Shown as", "Instances");
    choose("Object", "Cone");
    const std::size_t alive = shown(sparks).mesh()->points.size();
    CHECK(session.frame().copies.size() == alive);

    choose("Emits", "In bursts");
    enter("Then every", "0.01");
    enter("Count", "600000");
    waitFor([this] { return workspace.simulator.reported().value_or(Simulator::Reach()).failedAt == 3; });
    waitFor([] { return find("problem") != nullptr; });
    CHECK_THAT(static_cast<QLabel*>(find("problem"))->text().toStdString(), ContainsSubstring("It stops at frame 3"));
}

TEST_CASE_METHOD(SimulationDesk, "a tail gets spring bones, a cube a hinge, and keys a ballistic arc, from the menu") {
    menu({"Add", "Add joint"});
    const ObjectId top = session.active();
    menu({"Add", "Add joint"});
    const ObjectId tip = session.active();
    session.select({top});
    menu({"Simulate", "Spring bones"});
    click("key.set");
    scrubTo(25);
    enter("Position X", "4");
    click("key.set");
    scrubTo(13);
    menu({"Simulate", "Ballistic arc between keys"});
    CHECK(gap(positionOf(top), Vec3(2, earthGravity / 8, 0)) < 1e-4F);
    scrubTo(28);
    CHECK(shown(tip).world.translation().x() > 4.1F);

    menu({"Add", "Add cube"});
    const ObjectId door = session.active();
    menu({"Simulate", "Hinge"});
    const Vec3 swung = shown(door).world.translation();
    CHECK(swung.norm() > 0.1F);
    CHECK((swung - Vec3(-0.5F, 0.5F, 0)).norm() == Approx(std::sqrt(0.5)).epsilon(0.01));
}

TEST_CASE_METHOD(SimulationDesk, "playback shows only frames that are simulated") {
    menu({"Simulate", "Liquid", "Water"});
    shown(session.active());
    bool showedPending = false;
    const QObject listener;
    QObject::connect(&workspace.playback, &Playback::advanced, &listener,
                     [&] { showedPending = showedPending || session.frame().pending; });
    workspace.playback.play();
    waitFor([this] { return frame() > 8; });
    workspace.playback.stop();
    CHECK_FALSE(showedPending);
}

} // namespace inbetween
