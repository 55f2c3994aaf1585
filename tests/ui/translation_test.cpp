#include "core/io/language.h"
#include "core/io/project/project_file.h"
#include "tests/support/random_edits.h"
#include "tests/support/soak.h"
#include "tests/support/window/desk.h"
#include "ui/state/preferences.h"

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

struct InChinese {
    InChinese() { useLanguage(languages[1]); }
    ~InChinese() { useLanguage(languages[0]); }
};

/// Runs each command of the table that applies, in turn.
std::string projectAfterEveryCommand() {
    Document document = everyFeature();
    RandomEdits edits(5);
    for (const Command& command : commandTable()) {
        edits.apply(document, command, 2);
    }
    return projectText(document);
}

void searchFor(const QString& text) {
    hands::keys("Ctrl+K");
    hands::type(text);
    hands::keys("Return");
}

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

TEST_CASE("the same commands save the same bytes in Chinese") {
    const std::string english = projectAfterEveryCommand();
    const InChinese language;
    CHECK((projectAfterEveryCommand() == english));
}

TEST_CASE("the search takes either language, and fields take an input method's text") {
    const InChinese language;
    const Desk desk;
    searchFor("add sphere");
    searchFor("添加立方体");
    CHECK((desk.named("Sphere") && desk.named("Cube")));
    hands::enter("位置 Y", "１。５");
    CHECK(desk.positionOf(desk.named("Cube")).y() == 1.5F);
}

TEST_CASE_METHOD(Desk, "preferences choose the language, and change the wheel at once") {
    hands::menu({"Edit", "Preferences…"});
    hands::choose("Language", "简体中文");
    hands::click("Reverse the wheel");
    hands::enter("Backups to keep", "3");
    hands::click("Close");
    CHECK(Preferences().languageToShow().code == "zh_CN");
    CHECK(Preferences().backups == 3);

    const float before = viewport().view().pixelSizeAt(Vec3::Zero());
    hands::wheel(viewport(), viewport().rect().center(), 1);
    CHECK(viewport().view().pixelSizeAt(Vec3::Zero()) > before);
}

} // namespace inbetween
