#include "core/edit/rig/controls.h"
#include "core/features/deformers/skin.h"
#include "core/features/generators/primitives.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/rig/ik.h"
#include "core/io/scene_files.h"
#include "core/rigging/skin_weights.h"
#include "tests/support/biped.h"
#include "tests/support/meshes.h"
#include "tests/support/window/desk.h"

#include <QListWidget>

namespace inbetween {

using namespace hands;

namespace {

/// The editor facing a skeleton whose hips are selected.
struct BipedDesk : Desk {
    BipedDesk() {
        session.open(Biped().document, {});
        session.select({named("Hips")});
        menu({"View", "Look from", "View: Front"});
        viewport().navigator().frameBox({Vec3(-1, 0, -0.3F), Vec3(1, 1.8F, 0.3F)});
    }

    Vec3 jointAt(const std::string& name) const { return positionOf(named(name)); }
};

} // namespace

TEST_CASE_METHOD(Desk, "a chain is drawn inside a mesh, bound, given IK, dragged, keyed and scrubbed") {
    menu({"Add", "Add cylinder"});
    const ObjectId limb = session.active();
    enter("Radius", "0.15");
    enter("Height", "2");
    enter("Rings", "12");
    menu({"View", "Look from", "View: Side"});
    viewport().navigator().frameBox({Vec3::Constant(-1.2F), Vec3::Constant(1.2F)});
    menu({"Rig", "Draw joints"});
    for (const Vec3& place : {Vec3(0, 0.9F, 0), Vec3(0, 0, 0.06F), Vec3(0, -0.9F, 0)}) {
        click(viewport(), pixelOf(place));
    }
    keys("Return");
    const ObjectId end = session.active();
    REQUIRE(objectsOfKind(document(), ObjectKind::Joint).size() == 3);
    CHECK(gap(positionOf(end), Vec3(0, -0.9F, 0)) < 0.02F);

    click(viewport(), pixelOf(Vec3(0, 0.5F, -0.12F)));
    REQUIRE(session.active() == limb);
    menu({"Rig", "Bind to the skeleton"});
    finishWork();
    click(viewport(), pixelOf(positionOf(end)));
    REQUIRE(session.active() == end);
    const Vec3 rest = positionOf(end);
    menu({"Rig", "Add IK"});
    CHECK(gap(positionOf(end), rest) < 1e-5F);
    click("key.set");
    scrubTo(21);
    dragArrow(1, 0.6F);
    click("key.set");
    const float lifted = positionOf(end).y() - rest.y();
    CHECK(lifted == Approx(0.6).margin(0.03));
    CHECK(worldBounds(*session.frame().find(limb)).max().z() > 0.6F);

    reopen();
    scrubTo(11);
    CHECK(positionOf(end).y() == Approx(rest.y() + lifted / 2).margin(1e-4));
    scrubTo(1);
    CHECK(worldBounds(*session.frame().find(limb)).max().z() == Approx(0.15).margin(1e-4));

    session.select({end});
    menu({"Rig", "Paint weights"});
    const auto weightOfEnd = [&] {
        return std::ranges::count_if(weightsOfJoint(storedMeshOf(document().object(limb))->skin, 2),
                                     [](float weight) { return weight > 0.05F; });
    };
    const auto before = weightOfEnd();
    drag(viewport(), pixelOf(Vec3(0, 0.3F, 0)), pixelOf(Vec3(0, 0.6F, 0)));
    CHECK(weightOfEnd() > before);
    keys("Ctrl+Z");
    CHECK(weightOfEnd() == before);
}

TEST_CASE_METHOD(BipedDesk, "one command rigs a character, whose poses are mirrored and kept in the library") {
    menu({"Rig", "Rig this character"});
    REQUIRE(session.active() == named("Body"));
    session.select({named("Left foot")});
    dragArrow(1, 0.3F);
    const float height = jointAt("Foot.L").y();
    CHECK(height == Approx(0.4).margin(0.02));
    menu({"Pose", "Save pose…"});
    type("Step");
    keys("Return");
    menu({"Pose", "Copy pose"});
    menu({"Pose", "Reset pose"});
    menu({"Pose", "Paste pose mirrored"});
    CHECK(jointAt("Foot.L").y() == Approx(0.1));
    CHECK(jointAt("Foot.R").y() == Approx(height));

    reopen();
    auto& library = dynamic_cast<QListWidget&>(widget("pose library"));
    REQUIRE(library.count() == 1);
    click(*library.viewport(), library.visualItemRect(library.item(0)).center());
    CHECK(jointAt("Foot.L").y() == Approx(height));
    CHECK(jointAt("Foot.R").y() == Approx(0.1));
    keys("Ctrl+Z");
    CHECK(jointAt("Foot.R").y() == Approx(height));
}

TEST_CASE_METHOD(BipedDesk, "the pose tool drags a joint while a pinned foot and a planted one stay put") {
    click("tool.pose");
    doubleClick(viewport(), pixelOf(jointAt("Foot.L")));
    const std::size_t before = steps();
    drag(viewport(), pixelOf(jointAt("Hips")), pixelOf(Vec3(0, 0.75F, 0)));
    CHECK(steps() == before + 1);
    CHECK(jointAt("Foot.L").y() == Approx(0.1).margin(1e-3));
    CHECK(jointAt("Foot.R").y() == Approx(0.1).margin(1e-3));
    CHECK(jointAt("Hips").y() == Approx(0.75).margin(0.02));
    drag(viewport(), pixelOf(jointAt("Hand.R")), pixelOf(Vec3(-0.4F, 1.5F, 0)));
    CHECK(gap(jointAt("Hand.R"), Vec3(-0.4F, 1.5F, 0)) < 0.02F);
}

TEST_CASE_METHOD(BipedDesk, "another rig's walk is retargeted, locked and exported") {
    menu({"Rig", "Retarget motion from a file…"});
    giveFile(QString::fromStdString(sourcePath("resources/examples/walk.inb")));
    choose("Hand.L", "None");
    click("Retarget");
    finishWork();
    REQUIRE(document().clips.size() == 2);
    scrubTo(49);
    CHECK(jointAt("Hips").z() > 1.5F);
    menu({"Motion", "Lock feet"});

    const Revision unchanged = document().objects.revision();
    menu({"File", "Export model…"});
    choose("Clips", "This one");
    click("Export…");
    giveFile(QString::fromStdString(folder / "walker.glb"));
    waitFor([&] { return std::filesystem::exists(folder / "walker.glb"); });
    Warnings warnings;
    const Stage3d read{readScene(folder / "walker.glb", warnings)};
    CHECK(gap(read.position(objectNamed(read.document, "Foot.L"), 48), jointAt("Foot.L")) < 5e-4F);
    CHECK(document().objects.revision() == unchanged);
}

} // namespace inbetween
