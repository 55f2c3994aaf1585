#include "core/features/scene/material.h"
#include "tests/support/window/desk.h"
#include "ui/widgets/row_area.h"

#include <QMenuBar>

namespace inbetween {
using namespace hands;
namespace {

QPointF outlinerRow(int row) {
    return dynamic_cast<RowArea&>(widget("outliner")).rowRect(row).center();
}

} // namespace

TEST_CASE_METHOD(Desk, "every menu fits under the menu bar of a screen that is 720 pixels high, in one column") {
    const QList<QMenu*> menus = window.menuBar()->findChildren<QMenu*>();
    REQUIRE(menus.size() > 30);
    for (const QMenu* own : menus) {
        int height = 0;
        for (QAction* action : own->actions()) {
            height += own->actionGeometry(action).height();
        }
        INFO(own->title().toStdString());
        CHECK(height < 660);
    }
}

TEST_CASE_METHOD(Desk, "dragging in the outliner parents and keeps the world position") {
    menu({"Add", "Add cube"});
    enter("Position X", "1+2");
    menu({"Add", "Add sphere"});
    drag(widget("outliner"), outlinerRow(1), outlinerRow(0));
    CHECK(document().object(named("Sphere")).parent == named("Cube"));
    CHECK(gap(positionOf(named("Cube")), Vec3(3, 0, 0)) == 0);
    CHECK(gap(positionOf(named("Sphere")), Vec3::Zero()) < 1e-6F);
    drag(widget("outliner"), outlinerRow(1), outlinerRow(5));
    CHECK(!document().object(named("Sphere")).parent);
}

TEST_CASE_METHOD(Desk, "the outliner renames to any text, and searches") {
    menu({"Add", "Add cube"});
    menu({"Add", "Add sphere"});
    doubleClick(widget("outliner"), outlinerRow(1));
    type("<b>R&D</b>");
    keys("Return");
    REQUIRE(named("<b>R&D</b>"));
    session.select({});
    enter("Search objects", "r&d");
    click(widget("outliner"), outlinerRow(0));
    CHECK(session.active() == named("<b>R&D</b>"));
}

TEST_CASE_METHOD(Desk, "objects are duplicated, copied, grouped, locked and deleted from the menus") {
    menu({"Add", "Add torus"});
    menu({"Edit", "Duplicate"});
    menu({"Edit", "Copy"});
    menu({"Edit", "Paste"});
    CHECK(session.frame().objects.size() == 3);
    menu({"Edit", "Select all"});
    menu({"Object", "Group"});
    CHECK(document().object(named("Torus")).parent == session.active());
    menu({"Object", "Lock or unlock"});
    menu({"Edit", "Delete"});
    CHECK(session.frame().objects.size() == 4);
    menu({"Object", "Lock or unlock"});
    menu({"Edit", "Delete"});
    CHECK(session.frame().objects.empty());
}

TEST_CASE_METHOD(Desk, "the inspector scrubs a number for the whole selection in one step") {
    menu({"Add", "Add sphere"});
    menu({"Add", "Add sphere"});
    menu({"Edit", "Select all"});
    drag(widget("Radius"), {20, 10}, {70, 10});
    CHECK(steps() == 3);
    for (const ObjectId id : session.selection()) {
        CHECK(document().object(id).find<Sphere>()->radius > 0.6F);
    }
}

TEST_CASE_METHOD(Desk, "numbers, colours and switches take keys by diamond and by auto-key") {
    menu({"Add", "Add sphere"});
    for (const char* diamond : {"Key Radius", "Key Visible", "Key Colour"}) {
        click(diamond);
    }
    click("key.auto");
    scrubTo(21);
    enter("Radius", "1.5");
    click("Visible");
    const PlacedObject halfway = *stage().frame(11).find(named("Sphere"));
    CHECK(halfway.bounds.max().y() == Approx(1));
    CHECK(halfway.visible);
    CHECK(!stage().frame(21).find(named("Sphere"))->visible);
    const Channel colour = channelOf<Material>(document(), named("Sphere material"), "colour");
    CHECK(session.clip().base.find(colour));
    scrubTo(1);
    click("Key Colour");
    CHECK(!session.clip().base.find(colour));
}

TEST_CASE_METHOD(Desk, "a change that is not keyed is left behind with the frame, and undo brings it back") {
    menu({"Add", "Add cube"});
    click("key.set");
    enter("Position Y", "2");
    scrubTo(10);
    CHECK(positionOf(named("Cube")).y() == 0);
    keys("Ctrl+Z");
    CHECK(positionOf(named("Cube")).y() == 2);
    CHECK(frame() == Approx(1));
}

TEST_CASE_METHOD(Desk, "a command is found by typing, and the history returns to any step") {
    keys("Ctrl+K");
    type("add cyl");
    keys("Return");
    REQUIRE(named("Cylinder"));
    menu({"Add", "Add cube"});
    menu({"Edit", "History panel"});
    auto& history = dynamic_cast<RowArea&>(widget("history"));
    click(history, history.rowRect(1).center());
    CHECK(named("Cylinder"));
    CHECK(!named("Cube"));
}

TEST_CASE_METHOD(Desk, "in the Maya keymap S sets a key and R picks the scale tool") {
    menu({"Add", "Add cube"});
    menu({"Edit", "Keyboard shortcuts…"});
    choose("Keymap", "Maya keys");
    click("Close");
    keys("S");
    keys("R");
    CHECK(framesOf(stage().track(named("Cube"), "position").curves[0]) == FrameList{1});
    CHECK(viewport().gizmo()->tool == Tool::Scale);
}

TEST_CASE_METHOD(Desk, "the window fits 1280 by 720") {
    menu({"Add", "Add cube"});
    CHECK(window.minimumSizeHint().width() <= 1280);
    CHECK(window.minimumSizeHint().height() <= 690);
}

} // namespace inbetween
