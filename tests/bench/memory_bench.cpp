#include "core/edit/keys/keys.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/test_command.h"
#include "tests/support/window/desk.h"

namespace inbetween {

TEST_CASE_METHOD(Desk, "memory over 10,000 played frames") {
    open(sourcePath("tests/fixtures/format-1-walk.inb"));
    const FrameRange range = session.clip().range;
    for (int frame = 0; frame <= 10'500; ++frame) {
        const std::size_t drawn = viewport().framesDrawn();
        session.setTime(document().rate.timeOf(range.first + 1 + frame % (range.count() - 1)));
        while (viewport().framesDrawn() == drawn) {
            hands::settle();
        }
        if (frame % 5000 == 500) {
            report("Resident after " + std::to_string(frame) + " drawn frames", megabytesOf(), "MB");
        }
    }
}

TEST_CASE_METHOD(Desk, "memory over 1,000 edits past the history's limit") {
    open(sceneFile("objects.glb"));
    hands::menu({"Edit", "Select all"});
    session.selectKeys(workspace.channels.summary().keys());
    const auto moveAllKeys = [this](int edit) {
        session.perform(testCommand("Move keys", [edit](Draft& draft) {
            draft.choose(retimeKeys(draft.document, draft.context, draft.keys(), {edit % 2 == 0 ? 1.0 : -1.0}));
        }));
        hands::settle();
    };
    int edits = 0;
    while (std::cmp_equal(steps(), edits)) {
        moveAllKeys(edits++);
    }
    report("Steps in the history when it is full", static_cast<double>(steps()), "");
    for (int past = 0; past <= 1000; ++past) {
        if (past % 500 == 0) {
            report("Resident after " + std::to_string(past) + " more edits", megabytesOf(), "MB");
        }
        moveAllKeys(edits++);
    }
}

} // namespace inbetween
