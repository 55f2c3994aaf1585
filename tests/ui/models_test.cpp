#include "core/base/files.h"
#include "core/io/scene_files.h"
#include "tests/support/window/desk.h"

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace inbetween {

using namespace hands;

namespace {

void importModel(const Desk& desk, const std::filesystem::path& path) {
    menu({"File", "Import…"});
    giveFile(pathText(path));
    desk.finishWork();
}

std::string notesText() {
    return dynamic_cast<QPlainTextEdit&>(widget("Notes text")).toPlainText().toStdString();
}

} // namespace

TEST_CASE_METHOD(Desk, "a model with no unit is guessed at in Notes, where it can be corrected as one undo step") {
    writeFileAtomically(folder / "post.obj", "mtllib gone.mtl\nv 0 -9 0\nv 20 9 0\nv 0 0 180\nf 1 2 3\n");
    enter("Last frame", "30");
    importModel(*this, folder / "post.obj");
    CHECK_FALSE(qobject_cast<QLineEdit*>(QApplication::focusWidget()));
    CHECK_THAT(notesText(), ContainsSubstring("gone.mtl"));
    CHECK_FALSE(QApplication::activeModalWidget());
    const auto size = [this] { return worldBounds(*session.frame().find(named("post"))).sizes().eval(); };
    CHECK(size().y() == Approx(1.8));
    choose("Unit", "Inches");
    finishWork();
    choose("Up axis", "Y");
    finishWork();
    CHECK(size().z() == Approx(180 * 0.0254));
    CHECK(dynamic_cast<QLabel&>(widget("Model size")).text() == "46 cm tall, 4.6 m across");
    keys("Ctrl+Z");
    CHECK_FALSE(named("post"));
}

TEST_CASE_METHOD(Desk, "an FBX is edited, saved, exported with its own keys, and exported again") {
    open(sourcePath("tests/fixtures/arm.fbx"));
    const auto exported = [this] {
        Warnings warnings;
        return Stage3d{readScene(folder / "out.fbx", warnings)};
    };
    menu({"File", "Export model…"});
    click("Export…");
    giveFile(pathText(folder / "out"));
    finishWork();
    CHECK_THAT(notesText(), ContainsSubstring("sound"));
    const Stage3d first = exported();
    CHECK(first.track(objectNamed(first.document, "Elbow"), "euler").curves[2].keys.size() == 2);
    CHECK(first.position(objectNamed(first.document, "Hand"), 0).y() == Approx(2));

    session.select({named("Elbow")});
    choose("Parent's scale", "Inherited");
    menu({"File", "Export again to out.fbx"});
    finishWork();
    const Stage3d second = exported();
    CHECK(second.position(objectNamed(second.document, "Hand"), 0).y() == Approx(2.5));
    keys("Ctrl+Z");
    reopen();
    CHECK(stage().position(named("Hand"), 0).y() == Approx(2));
}

} // namespace inbetween
