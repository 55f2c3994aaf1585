#include "core/commands/transforms.h"
#include "core/io/project/project_file.h"
#include "core/script/command_log.h"
#include "core/script/scripts.h"
#include "tests/support/soak.h"
#include "tests/support/studio.h"

namespace inbetween {
namespace {

/// It starts with a keyed cube selected, and a sphere.
struct LoggedSession : TypedSession {
    LoggedSession() {
        observer = &log;
        type("add.mesh.sphere");
        type("add.mesh.cube");
        type("key.set", {"objects=Cube"});
    }

    void goToFrame(int frame) { setTime(document().rate.timeOf(frame)); }
    void undo() { goTo(history().position() - (history().canUndo() ? 1 : 0)); }
    void redo() { goTo(history().position() + (history().canRedo() ? 1 : 0)); }
    void adjustShift(float x) {
        const Settings& arguments = lastCommand()->arguments;
        const Property* shift = arguments.schema().find("shift");
        adjust(shift && shift->is<Vec3>() ? arguments.with(*shift, Vec3(x, 0, 0)) : arguments);
    }
    /// As the window does with a command that was given at that frame, and had to wait.
    void landLate(const Invocation& invocation, int frame) {
        cancel();
        EditContext then = context();
        then.time = document().rate.timeOf(frame);
        const Step step = stepFor(invocation, focus(), then);
        Draft done = step.start;
        invocation.applyTo(done);
        record(step, done);
    }

    void checkReplay(Scripts& scripts) const {
        const std::string lines = log.linesOf(0, log.entries().size());
        INFO(lines);
        Session fresh;
        fresh.perform(scripts.typed(lines));
        CHECK((projectText(fresh.document()) == projectText(history().document())));
    }

    void actAtRandom(RandomValues& random) try {
        const auto among = [&](const auto& list) -> auto& { return list[random.integer(0, std::ssize(list) - 1)]; };
        const auto shift = static_cast<float>(random.integer(-1, 1));
        const ObjectIds objects = hierarchyOrder(document());
        const auto any = [&] { return objects.empty() ? ObjectId() : among(objects); };
        const auto anyCommand = [&] { perform(Invocation(among(commandTable()))); };
        const auto anyLate = [&] { landLate(Invocation(among(commandTable())), random.integer(1, 3)); };
        among(std::vector<std::function<void()>>{
            [&] { landLate(MoveSelection{{shift, 0, 0}}, random.integer(1, 3)); }, anyLate,
            [&] { perform(MoveSelection{{shift, 0, 0}}); }, [&] { preview(MoveSelection{{shift, 0, 0}}); },
            [&] { commit(); }, [&] { cancel(); }, [&] { goToFrame(random.integer(1, 3)); }, [&] { undo(); },
            [&] { undo(); }, [&] { redo(); }, [&] { canAdjust() ? adjustShift(shift) : void(); },
            [&] { select({any(), any(), any()}); }, [&] { setClip(among(document().clips).id); },
            [&] { setMode([](Mode& mode) { mode.autoKey = !mode.autoKey; }); }, anyCommand, anyCommand, anyCommand,
            anyCommand})();
    } catch (const Error&) {
        cancel();
    }

    CommandLog log;
};

} // namespace

TEST_CASE_METHOD(LoggedSession,
                 "an unkeyed change is left as a step of its own when the playhead moves during a drag") {
    perform(MoveSelection{{1, 0, 0}});
    preview(MoveSelection{{0, 1, 0}});
    goToFrame(2);
    commit();
    undo();
    undo();
    CHECK(positionOf("Cube", 1).isApprox(Vec3(1, 0, 0)));
    Scripts scripts;
    checkReplay(scripts);
}

TEST_CASE_METHOD(LoggedSession, "a command that lands late leaves a later unkeyed change to be keyed, in the log too") {
    goToFrame(10);
    perform(MoveSelection{{1, 0, 0}});
    landLate(Invocation(*findCommand("key.set")), 5);
    type("key.set", {"objects=Cube"});
    CHECK(document().overrides.values.empty());
    CHECK(positionOf("Cube", 5).isZero());
    CHECK(positionOf("Cube", 10).isApprox(Vec3(1, 0, 0)));
    Scripts scripts;
    checkReplay(scripts);
}

TEST_CASE_METHOD(LoggedSession, "a command is not adjusted from an earlier step that left the same document") {
    for (const float x : {1.0F, 1.0F, -1.0F}) {
        perform(MoveSelection{{x, 0, 0}});
    }
    const Document result = document();
    CHECK(canAdjust());
    undo();
    undo();
    CHECK(document() == result);
    CHECK_FALSE(canAdjust());
}

TEST_CASE_METHOD(LoggedSession, "an object is selected once, however often it is given") {
    select({named("Cube"), named("Sphere"), named("Cube")});
    CHECK(selection() == ObjectIds{named("Cube"), named("Sphere")});
}

TEST_CASE("a log replays any mix of commands, drags, adjustments, undos and moves of the playhead", "[soak]") {
    Scripts scripts;
    for (int run = firstSeed(); run < rounds(40, 2000); ++run) {
        INFO("Seed " << run);
        RandomValues random(run);
        LoggedSession session;
        for (int act = 0; act < 80; ++act) {
            session.actAtRandom(random);
        }
        CHECK_NOTHROW(session.checkReplay(scripts));
    }
}

} // namespace inbetween
