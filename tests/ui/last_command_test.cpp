#include "tests/support/window/desk.h"

#include <QTreeWidget>

namespace inbetween {

using namespace hands;

TEST_CASE_METHOD(Desk, "the last command is adjusted live as one step, and Shift+R repeats it") {
    menu({"Add", "Add cube"});
    keys("Shift+D");
    QWidget& field = widget("Adjust Shift X");
    press(field, {20, 8});
    move(field, {70, 8});
    CHECK(positionOf(named("Cube 2")).x() > 0.2F);
    release(field, {70, 8});
    enter("Adjust Shift X", "2");
    CHECK(steps() == 2);
    keys("Shift+R");
    keys("Shift+R");
    CHECK(positionOf(session.active()).x() == 6);
    CHECK(steps() == 4);

    keys("F9");
    type("3");
    keys("Return");
    CHECK(positionOf(session.active()).x() == 7);
    keys("Ctrl+Z");
    CHECK(positionOf(session.active()).x() == 4);
    CHECK(find("Adjust Shift X") == nullptr);
}

TEST_CASE_METHOD(Desk, "a drag is adjusted afterwards, and a command is repeated after undo") {
    menu({"Add", "Add cube"});
    dragArrow(0, 1);
    enter("Adjust Shift X", "3");
    CHECK(positionOf(named("Cube")).x() == 3);
    CHECK(steps() == 2);

    menu({"Add", "Add empty"});
    keys("Ctrl+Z");
    keys("Shift+R");
    CHECK(named("Empty"));
}

TEST_CASE_METHOD(Desk, "the search lists a command that cannot apply, with the reason") {
    keys("Ctrl+K");
    type("extrude");
    const QTreeWidgetItem* first = QApplication::activePopupWidget()->findChild<QTreeWidget*>()->topLevelItem(0);
    CHECK(first->text(0) == "Extrude");
    CHECK(first->text(1) == "Edit a mesh, and select parts of it.");
    keys("Return");
    CHECK(steps() == 0);
    keys("Escape");
}

TEST_CASE_METHOD(Desk, "every action that is not enabled says why") {
    for (const QAction* action : workspace.actions.all()) {
        INFO(action->objectName().toStdString());
        CHECK((action->isEnabled() || !workspace.actions.reasonAgainst(*action).isEmpty()));
    }
}

} // namespace inbetween
