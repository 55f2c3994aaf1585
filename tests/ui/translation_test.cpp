#include "tests/support/window/desk.h"

#include <QAbstractButton>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>

namespace inbetween {
namespace {

struct MarkingTranslator {
    MarkingTranslator() {
        setTranslator([](std::string_view english) { return "«" + std::string(english) + "»"; });
    }
    ~MarkingTranslator() { setTranslator({}); }
};

/// What keymaps and layouts are saved by.
QStringList identitiesOf(const Desk& desk) {
    QStringList names;
    for (const QAction* action : desk.workspace.actions.all()) {
        names << action->objectName();
    }
    for (const QDockWidget* dock : desk.window.findChildren<QDockWidget*>()) {
        names << dock->objectName();
    }
    return names;
}

} // namespace

TEST_CASE("in another language, what shows is translated and what is saved is the same") {
    QStringList english;
    {
        const Desk desk;
        english = identitiesOf(desk);
    }
    const MarkingTranslator translator;
    Desk desk;
    CHECK(identitiesOf(desk) == english);

    QStringList unmarked;
    const auto look = [&](const QString& text) {
        if (text.contains(QRegularExpression("[A-Za-z]{3}")) && !text.contains("«")) {
            unmarked << text;
        }
    };
    for (const char* id : {"add.light.spot", "add.camera", "add.mesh.cube", "deform.bend", "key.set", "editor.both"}) {
        desk.workspace.actions.action(id)->trigger();
        hands::settle();
        for (const QLabel* label : desk.window.findChildren<QLabel*>()) {
            look(label->isVisible() ? label->text() : "");
        }
        for (const QAbstractButton* button : desk.window.findChildren<QAbstractButton*>()) {
            look(button->isVisible() ? button->text() : "");
            look(button->isVisible() ? button->toolTip() : "");
        }
    }
    for (const QMenu* menu : desk.window.menuBar()->findChildren<QMenu*>()) {
        look(menu->title());
    }
    for (const QAction* action : desk.workspace.actions.all()) {
        look(action->text());
    }
    unmarked.removeDuplicates();
    unmarked.removeAll("Main"); // The clip's name.
    INFO(unmarked.join(" | ").toStdString());
    CHECK(unmarked.empty());
    CHECK_THAT(desk.session.obstacleTo(*findCommand("keys.reverse")).value(), ContainsSubstring("«"));
}

} // namespace inbetween
