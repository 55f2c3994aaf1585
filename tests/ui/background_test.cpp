#include "core/edit/objects.h"
#include "core/io/scene_files.h"
#include "tests/support/test_command.h"
#include "tests/support/window/desk.h"

#include <QSemaphore>

#include <thread>

namespace inbetween {

namespace {

/// Its command runs until it is let through or cancelled.
struct SlowDesk : Desk {
    SlowDesk() {
        hands::menu({"Add", "Add cube"});
        cube = session.active();
        hands::isEditing = {};
        session.run(testCommand("Rename slowly", [id = cube, isOpen = gate](Draft& draft) {
            while (!*isOpen) {
                draft.context.progress.reach(1, 2);
                std::this_thread::yield();
            }
            renameObject(draft.document, id, "Crate");
        }));
        REQUIRE(session.isBusy());
    }

    ObjectId cube;
    std::shared_ptr<std::atomic<bool>> gate = std::make_shared<std::atomic<bool>>();
};

} // namespace

TEST_CASE_METHOD(SlowDesk, "a slow command leaves the window live, and lands on top of what was done meanwhile") {
    hands::enter("Position X", "2");
    CHECK(positionOf(cube).x() == 2);
    hands::menu({"Add", "Add sphere"});
    *gate = true;
    finishWork();
    CHECK(positionOf(named("Crate")).x() == 2);
    CHECK(session.active() == named("Sphere"));
    CHECK(session.history().steps().back().name == "Add sphere");
    CHECK(steps() == 4);
}

TEST_CASE_METHOD(SlowDesk, "a key that waits for a slow command keys its pose, though the playhead has moved on") {
    session.perform(Invocation(*findCommand("key.set")));
    scrubTo(10);
    hands::enter("Position X", "2");
    workspace.actions.action("key.set")->trigger();
    scrubTo(20);
    *gate = true;
    finishWork();
    scrubTo(10);
    CHECK(positionOf(cube).x() == 2);
    CHECK(document().overrides.values.empty());
}

TEST_CASE_METHOD(SlowDesk, "a slow command is cancelled from the status bar or by undo, and changes nothing") {
    SECTION("by its button") {
        hands::click("Cancel");
    }
    SECTION("by undo") {
        hands::keys("Ctrl+Z");
    }
    CHECK_FALSE(session.isBusy());
    hands::menu({"Add", "Add sphere"});
    finishWork();
    CHECK(named("Cube") == cube);
    CHECK(steps() == 2);
}

TEST_CASE_METHOD(Desk, "an edit that is made during a save is still unsaved after it") {
    writeScene(document(), folder / "shot.inb");
    open(folder / "shot.inb");
    hands::menu({"Add", "Add cube"});
    workspace.actions.action("file.save")->trigger();
    session.perform(
        testCommand("Rename", [](Draft& draft) { renameObject(draft.document, draft.focus.objects.back(), "Crate"); }));
    finishWork();
    Warnings warnings;
    CHECK(objectNamed(readScene(folder / "shot.inb", warnings), "Cube"));
    CHECK(session.modified());
}

} // namespace inbetween
