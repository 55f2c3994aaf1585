#include "core/commands/clips.h"
#include "core/features/crowds/crowd_body.h"
#include "core/features/deformers/elastic_solid.h"
#include "core/features/simulation/hair_body.h"
#include "core/features/simulation/trigger.h"
#include "core/io/project/project_file.h"
#include "core/io/scene_files.h"
#include "tests/support/lab.h"
#include "tests/support/meshes.h"
#include "tests/support/window/desk.h"

namespace inbetween {

using namespace hands;

namespace {

struct DynamicsDesk : Desk {
    DynamicsDesk() { session.perform(SetRangeEnd{true, 40}); }

    /// What the viewport shows at a frame, once it is the true one.
    PlacedObject shownAt(ObjectId object, int number) const {
        scrubTo(number);
        waitFor([this] { return !session.frame().pending; });
        REQUIRE(session.frame().find(object));
        return *session.frame().find(object);
    }
    ObjectId addAt(const char* entry, const char* height) const {
        menu({"Add", entry});
        enter("Position Y", height);
        return session.active();
    }
    /// It is the same after saving and opening, and one undo takes the last step back.
    void checkKept(ObjectId object, int number) {
        const Box before = shownAt(object, number).bounds;
        const std::string text = projectText(document());
        keys("Ctrl+Z");
        CHECK(projectText(document()) != text);
        keys("Ctrl+Shift+Z");
        reopen();
        CHECK(projectText(document()) == text);
        CHECK(shownAt(object, number).bounds.isApprox(before));
        CHECK(session.frame().problems.empty());
    }
};

} // namespace

TEST_CASE_METHOD(DynamicsDesk, "a cube that is dropped in water floats") {
    menu({"Simulate", "Liquid", "Water"});
    enter("Drop size", "0.08");
    const ObjectId cube = addAt("Add cube", "1.6");
    for (const char* field : {"Scale X", "Scale Y", "Scale Z"}) {
        enter(field, "0.3");
    }
    menu({"Simulate", "Rigid body"});
    enter("Density", "200");
    CHECK(shownAt(cube, 40).world.translation().y() > 0.25F);
    checkKept(cube, 20);
}

TEST_CASE_METHOD(DynamicsDesk, "a cube that is dropped breaks, and shows its inside") {
    const ObjectId cube = addAt("Add cube", "3");
    menu({"Simulate", "Breaking", "Breakable body"});
    CHECK(shownAt(cube, 10).mesh()->faceCount() == 6);
    CHECK(std::ranges::count(shownAt(cube, 30).mesh()->faceMaterials, 1) > 100);
    checkKept(cube, 30);
}

TEST_CASE_METHOD(DynamicsDesk, "a cloth tears on a heavy ball") {
    const ObjectId cloth = addAt("Add plane", "2");
    enter("Divisions", "14");
    menu({"Simulate", "Breaking", "Cloth that tears"});
    enter("Follow", "0.8");
    addAt("Add sphere", "4");
    menu({"Simulate", "Rigid body"});
    enter("Mass", "2000");
    CHECK(shownAt(cloth, 30).mesh()->points.size() > 225);
    checkKept(cloth, 30);
}

TEST_CASE_METHOD(DynamicsDesk, "a block gets a blade that cuts it") {
    const ObjectId cube = addAt("Add cube", "0.5");
    menu({"Simulate", "Breaking", "Soft body to cut"});
    enter("Cells", "6");
    REQUIRE(named("Blade"));
    CHECK(std::ranges::count(shownAt(cube, 40).mesh()->faceMaterials, 1) == 72);
    checkKept(cube, 40);
}

TEST_CASE_METHOD(DynamicsDesk, "a grip of an elastic solid is dragged") {
    const ObjectId cube = addAt("Add cube", "0");
    menu({"Deform", "Elastic solid"});
    click(viewport(), pixelOf(Vec3(0, 0.5F, 0)));
    dragArrow(1, 0.5F);
    finishWork();
    CHECK(shownAt(cube, 1).bounds.max().y() > 0.8F);
    CHECK(shownAt(cube, 1).bounds.min().y() == Approx(-0.5).margin(0.02));
    checkKept(cube, 1);
}

TEST_CASE_METHOD(DynamicsDesk, "a rope sags further once it is longer") {
    menu({"Simulate", "Rope"});
    const ObjectId rope = session.active();
    const float lowest = shownAt(rope, 20).bounds.min().y();
    enter("Length", "4");
    CHECK(shownAt(rope, 20).bounds.min().y() < lowest - 0.4F);
    checkKept(rope, 20);
}

TEST_CASE_METHOD(DynamicsDesk, "hair is grown, combed, and painted away") {
    addAt("Add sphere", "0");
    menu({"Simulate", "Hair", "Grow hair"});
    const ObjectId hair = session.active();
    enter("Guides", "60");
    menu({"View", "Look from", "View: Top"});
    viewport().navigator().frameBox({Vec3::Constant(-1.5F), Vec3::Constant(1.5F)});
    const Box grown = shownAt(hair, 1).bounds;
    menu({"Simulate", "Hair", "Comb"});
    drag(viewport(), pixelOf(Vec3(-0.4F, 0.3F, 0)), pixelOf(Vec3(0.4F, 0.3F, 0)));
    keys("Escape");
    CHECK(shownAt(hair, 1).bounds.max().x() > grown.max().x() + 0.1F);
    checkKept(hair, 5);
    session.select({hair});
    menu({"Simulate", "Hair", "Paint where it grows"});
    const Document before = document();
    drag(viewport(), pixelOf(Vec3(-0.2F, 0.45F, 0)), pixelOf(Vec3(0.2F, 0.45F, 0)), Qt::ControlModifier);
    CHECK(document() != before);
}

TEST_CASE_METHOD(DynamicsDesk, "fire shows in the viewport") {
    menu({"Simulate", "Smoke and fire", "Fire"});
    const ObjectId fire = session.active();
    enter("Cells", "32");
    shownAt(fire, 1);
    const QPoint flame = pixelOf(Vec3(0.08F, 0.28F, 0.1F)).toPoint();
    const int before = picture(viewport()).pixelColor(flame).red();
    CHECK(shownAt(fire, 24).geometry.as<Volume>());
    CHECK(picture(viewport()).pixelColor(flame).red() > before + 50);
    checkKept(fire, 10);
}

TEST_CASE_METHOD(DynamicsDesk, "a crowd is added, painted and erased, and walks toward its goal") {
    menu({"Simulate", "Crowd", "Add a crowd"});
    const ObjectId crowd = session.active();
    menu({"View", "Look from", "View: Top"});
    viewport().navigator().frameBox({Vec3::Constant(-9), Vec3::Constant(9)});
    const auto count = [&] { return document().object(crowd).find<Crowd>()->places.size(); };
    menu({"Simulate", "Crowd", "Paint people"});
    click(viewport(), pixelOf(Vec3(3, 0, 6)), Qt::ShiftModifier);
    CHECK(count() == 37);
    drag(viewport(), pixelOf(Vec3(-6, 0, -6)), pixelOf(Vec3(2, 0, -6)));
    const std::size_t painted = count();
    CHECK(painted > 45);
    drag(viewport(), pixelOf(Vec3(-6, 0, -6)), pixelOf(Vec3(-3, 0, -6)), Qt::ControlModifier);
    CHECK(count() < painted);
    keys("Escape");
    shownAt(crowd, 1);
    const float start = session.frame().copies.at(0).world.translation().x();
    shownAt(crowd, 40);
    CHECK(session.frame().copies.size() == count());
    CHECK(session.frame().copies.at(0).world.translation().x() > start + 1);
    checkKept(crowd, 10);
}

TEST_CASE_METHOD(DynamicsDesk, "one of the example's crowd becomes a keyed character at a right click") {
    Warnings warnings;
    session.open(readScene(sourcePath("resources/examples/crowd.inb"), warnings), {});
    session.perform(SetRangeEnd{true, 12});
    shownAt(named("Crowd"), 1);
    const std::size_t copies = session.frame().copies.size();
    const Box person = worldBounds(session.frame().copies.at(0));
    viewport().navigator().frameBox(person);
    pickAt(viewport(), pixelOf(Vec3(person.center() + 0.3F * Vec3::UnitY())), {"Turn a person into a keyed character"});
    finishWork();
    REQUIRE(named("Person"));
    shownAt(named("Crowd"), 2);
    CHECK(session.frame().copies.size() < copies);
}

TEST_CASE_METHOD(DynamicsDesk, "a ball that lands sets off sparks and a clip") {
    const ObjectId door = addAt("Add cube", "5");
    const ClipId main = session.clip().id;
    menu({"Animate", "Clips and layers", "New clip"});
    const QString opening = toQt(session.clip().name);
    enter("Position X", "7");
    click("Key Position");
    session.setClip(main);
    enter("Position X", "4");
    const ObjectId ball = addAt("Add sphere", "2");
    menu({"Simulate", "Rigid body"});
    session.select({ball, named("Floor")});
    menu({"Simulate", "Trigger", "When two things touch"});
    menu({"Simulate", "Trigger", "Then emit"});
    menu({"Simulate", "Trigger", "Then play a clip…"});
    pick({opening});
    CHECK(shownAt(named("Sparks"), 12).geometry.pointCount() == 0);
    CHECK(positionOf(door).x() == 4);
    CHECK(shownAt(named("Sparks"), 20).geometry.pointCount() > 100);
    waitFor([&] { return positionOf(door).x() == 7; });
    checkKept(named("Sparks"), 20);
}

} // namespace inbetween
