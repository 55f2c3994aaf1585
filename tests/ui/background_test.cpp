#include "core/edit/objects.h"
#include "core/io/scene_files.h"
#include "tests/support/window/desk.h"

#include <QSemaphore>

namespace inbetween {

TEST_CASE_METHOD(Desk, "a slow edit leaves the window live, and lands on top of what was done meanwhile") {
    hands::menu({"Add", "Add cube"});
    const ObjectId cube = session.active();
    QSemaphore gate;
    session.editSlowly("Rename slowly", [&](Draft& draft, Progress&) {
        const QSemaphoreReleaser reopen(gate);
        gate.acquire();
        renameObject(draft.document, cube, "Crate");
    });
    hands::menu({"Add", "Add sphere"});
    CHECK(session.isBusy());
    gate.release();
    finishWork();
    CHECK(named("Crate") == cube);
    CHECK(named("Sphere"));
    CHECK(steps() == 3);
}

TEST_CASE_METHOD(Desk, "an edit that is made during a save is still unsaved after it") {
    writeScene(document(), folder / "shot.inb");
    open(folder / "shot.inb");
    hands::menu({"Add", "Add cube"});
    workspace.commands.action("file.save")->trigger();
    session.edit("Rename", [](Draft& draft) { renameObject(draft.document, draft.focus.objects.back(), "Crate"); });
    finishWork();
    Warnings warnings;
    CHECK(objectNamed(readScene(folder / "shot.inb", warnings), "Cube"));
    CHECK(session.modified());
}

} // namespace inbetween
