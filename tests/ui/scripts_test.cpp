#include "core/base/files.h"
#include "core/io/project/project_file.h"
#include "tests/support/window/desk.h"
#include "ui/script/script_menu.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QTest>

namespace inbetween {
namespace {

using namespace hands;

struct ScriptDesk : Desk {
    static QString textOf(const QString& name) { return dynamic_cast<QPlainTextEdit&>(widget(name)).toPlainText(); }
    static void awaitOutput(const QString& text) {
        waitFor([&] { return textOf("Console output").contains(text); });
    }
    static void submit(const QString& line) {
        click("Console input");
        type(line);
        keys("Return");
    }
    static void writeScript(const std::string& name, const std::string& text) {
        QDir().mkpath(scriptFolder());
        writeFileAtomically(scriptFolder().toStdString() + "/" + name, text);
    }
};

} // namespace

TEST_CASE_METHOD(ScriptDesk, "the console completes, edits in one step, and keeps its variables") {
    menu({"Scripts", "Console panel"});
    CHECK(!workspace.scripts.interpreter.hasStarted());
    submit("names = [project.run('add.mesh.cube', position=(x, 0, 0)) for x in range(3)]");
    CHECK(steps() == 1);
    CHECK(positionOf(named("Cube 3")) == Vec3(2, 0, 0));
    submit("print(len(names) * 7)");
    awaitOutput("21");

    type("project['Cube'].posi");
    keys("Tab");
    waitFor([] { return textOf("Console input") == "project['Cube'].position"; });
}

TEST_CASE_METHOD(ScriptDesk, "a script that fails, crashes or is cancelled leaves the document as it was") {
    const Document before = document();
    menu({"Scripts", "Console panel"});
    submit("project.run('add.mesh.cube'); 1 / 0");
    awaitOutput("ZeroDivisionError");
    submit("project.run('add.mesh.cube'); import os; os._exit(3)");
    CHECK(document() == before);

    isEditing = {};
    submit("project.run('add.mesh.cube'); print('sl' + 'eeping'); import time; time.sleep(1000)");
    awaitOutput("sleeping");
    keys("Esc");
    finishWork();
    submit("print(len(project.objects()) + 40)");
    awaitOutput("\n40");
    CHECK(document() == before);
}

TEST_CASE_METHOD(ScriptDesk, "a user's script is a command, whose options can be adjusted") {
    writeScript("hopping_row.py", readFile(sourcePath("docs/scripts/hopping_row.py")));
    menu({"Scripts", "Hopping row"});
    waitFor([this] { return steps() == 1; });
    CHECK(session.index().ofKind(ObjectKind::Mesh).size() == 8);
    enter("Adjust Count", "3");
    CHECK(session.index().ofKind(ObjectKind::Mesh).size() == 3);
    CHECK(steps() == 1);

    writeScript("name_it.py", "def main(project, name: str):\n    project.selection[-1].name = name\n");
    menu({"Scripts", "Name it"});
    enter("Adjust Name", "弹球 \"1\"");
    waitFor([this] { return find("Run script") || steps() == 2; });
    find("Run script") ? click("Run script") : void();
    CHECK(named("弹球 \"1\"") == session.active());
}

TEST_CASE_METHOD(ScriptDesk, "work by mouse, saved from the log as a script, gives the same project byte for byte") {
    menu({"Add", "Add sphere"});
    click("key.auto");
    dragArrow(1, 1.3F);
    scrubTo(17);
    dragArrow(0, -0.7F);
    drag(widget("key sheet"), sheetAt("Sphere", 17), sheetAt("Sphere", 31));
    menu({"Add", "Add cube"});
    enter("Adjust Position Y", "2/3");
    dragArrow(2, 0.4F);
    keys("Ctrl+Z");
    const std::string made = projectText(document());

    menu({"Scripts", "Log panel"});
    click("Save as a script…");
    giveFile(scriptFolder() + "/again.py");
    waitFor([] { return QFile::exists(scriptFolder() + "/again.py"); });
    session.open(emptyDocument(), {});
    menu({"Scripts", "Again"});
    waitFor([this] { return steps() == 1; });
    CHECK(projectText(document()) == made);
}

} // namespace inbetween
