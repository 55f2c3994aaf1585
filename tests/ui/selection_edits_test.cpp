#include "core/edit/keys/frame_keys.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/rig/controls.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/scene/material.h"
#include "core/features/scene/surface.h"
#include "tests/support/biped.h"
#include "tests/support/window/desk.h"
#include "ui/editing/edit_slider.h"
#include "ui/widgets/number_field.h"

#include <QLabel>
#include <QListView>
#include <QScrollArea>
#include <QScrollBar>

namespace inbetween {

using namespace hands;

namespace {

struct RiggedDesk : Desk {
    RiggedDesk() {
        Biped figure;
        targets = figure.addLimbIk();
        figure.set(figure.named("Hips"), "position", {0, -0.2F, 0});
        session.open(figure.document, {});
    }
    float blendOf(const std::string& top) const {
        return numbersAt(document(), session.request(), channelOf<Ik>(document(), named(top), "blend"))[0];
    }

    ObjectIds targets;
};

} // namespace

TEST_CASE_METHOD(Desk, "the list of keys and Tween take the selection alone, until its children are switched on") {
    Stage3d start;
    const std::array family{start.cube(), start.cube()};
    setParent(start.document, start.at(1), {&family[1], 1}, family[0]);
    for (const ObjectId id : family) {
        start.key(id, "position", 10, {0, 0, 0});
        start.key(id, "position", 20, {2, 0, 0});
    }
    session.open(start.document, {});
    session.select({family[0]});
    auto& slider = dynamic_cast<EditSlider&>(widget("tween"));
    scrubTo(13);
    click(slider, {slider.xOf(0.5), 10});
    CHECK(workspace.channels.summary().tracks.size() == 1);
    CHECK(stage().track(family[1], "position") == start.track(family[1], "position"));
    click("channels.children");
    scrubTo(16);
    click(slider, {slider.xOf(0.5), 10});
    CHECK(framesOf(stage().track(family[0], "position").curves[0]) == FrameList{10, 13, 16, 20});
    CHECK(framesOf(stage().track(family[1], "position").curves[0]) == FrameList{10, 16, 20});
}

TEST_CASE_METHOD(RiggedDesk, "IK blend changes every selected control, and its keys show in their rows") {
    session.select({targets[0], targets[1]});
    enter("IK blend", "0.25");
    CHECK(blendOf("Thigh.L") == 0.25F);
    CHECK(blendOf("Thigh.R") == 0.25F);
    CHECK(blendOf("Arm.L") == 1);
    click("Key IK blend");
    scrubTo(12);
    click(widget("key sheet"), sheetAt("Foot.R IK", 1));
    CHECK(session.keys().size() == 1);
    CHECK(session.keys().contains(channelOf<Ik>(document(), named("Thigh.R"), "blend")));
}

TEST_CASE_METHOD(RiggedDesk, "turning a joint that IK drives says so, and one click gives the turn in FK") {
    session.select({named("Chest")});
    enter("Rotation X", "10");
    CHECK_FALSE(find("Switch to FK"));
    session.select({named("Knee.L")});
    const Affine knee = session.frame().find(named("Knee.L"))->world;
    enter("Rotation X", "30");
    CHECK_THAT(dynamic_cast<QLabel&>(widget("Notice")).text().toStdString(), ContainsSubstring("IK turns “Knee.L”"));
    click("Switch to FK");
    CHECK(blendOf("Thigh.L") == 0);
    const Affine turned = session.frame().find(named("Knee.L"))->world;
    CHECK(gap(turned.translation(), knee.translation()) < 1e-4F);
    CHECK(Quat(turned.rotation()).angularDistance(Quat(knee.rotation())) == Approx(radians(30)).margin(1e-3));
    CHECK_FALSE(find("Switch to FK"));
}

TEST_CASE_METHOD(Desk, "a mesh's thousands of materials are a list, and the one that is clicked is edited") {
    Stage3d start;
    const ObjectId box = start.cube();
    ObjectIds materials;
    for (int slot = 0; slot < 2000; ++slot) {
        Object material{"Paint " + std::to_string(slot), ObjectKind::Material};
        material.add(Material());
        materials.push_back(start.document.add(material));
    }
    setStored(start.document, channelOf<Surface>(start.document, box, "materials"), ObjectList(materials));
    session.open(start.document, {});
    session.select({box});
    CHECK(widget("inspector").findChildren<NumberField*>().size() < 60);
    auto& list = dynamic_cast<QListView&>(widget("material slots"));
    const QModelIndex row = list.model()->index(1500, 0);
    list.scrollTo(row);
    click(*list.viewport(), list.visualRect(row).center());
    enter("Roughness", "0.125");
    CHECK(document().object(materials[1500]).find<Material>()->roughness == 0.125F);
    CHECK(document().object(materials[0]).find<Material>()->roughness == Material().roughness);
    const auto& rebuilt = dynamic_cast<QListView&>(widget("material slots"));
    CHECK(rebuilt.viewport()->rect().intersects(rebuilt.visualRect(rebuilt.currentIndex())));
}

TEST_CASE_METHOD(Desk, "the inspector builds a long list of rows as it is scrolled") {
    Stage3d start;
    const ObjectId face = start.cube();
    for (int shape = 0; shape < 300; ++shape) {
        renameBlendShape(start.document, face, addBlendShape(start.document, start.at(1), face),
                         "Shape " + std::to_string(shape));
    }
    session.open(start.document, {});
    session.select({face});
    auto& inspector = dynamic_cast<QScrollArea&>(widget("inspector"));
    CHECK(inspector.findChildren<NumberField*>().size() < 150);
    waitFor([&] {
        inspector.verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
        return find("Shape 299") != nullptr;
    });
    enter("Shape 299", "0.5");
    CHECK(document().object(face).find<BlendShapes>()->weights[299].value == 0.5F);
}

} // namespace inbetween
