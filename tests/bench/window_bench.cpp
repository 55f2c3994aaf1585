#include "core/base/parallel.h"
#include "core/edit/transforms.h"
#include "core/io/scene_files.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/test_command.h"
#include "tests/support/window/desk.h"
#include "ui/viewport/tools/object_tool.h"

#include <QEventLoop>
#include <QTimer>

namespace inbetween {
namespace {

void runFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

struct Bench : Desk {
    void play(const std::string& name) {
        workspace.playback.play();
        runFor(2000);
        std::vector<double> gaps;
        QElapsedTimer clock;
        clock.start();
        const QObject listener;
        QObject::connect(&workspace.playback, &Playback::advanced, &listener,
                         [&] { gaps.push_back(static_cast<double>(clock.restart())); });
        const std::size_t drawn = viewport().framesDrawn();
        const double own = threadSeconds() - viewport().secondsDrawing();
        const double seconds = millisecondsFor([] { runFor(5000); }) / 1000;
        const auto frames = static_cast<double>(std::min(gaps.size(), viewport().framesDrawn() - drawn));
        report("Playback of " + name, frames / seconds, "fps");
        report("  longest between frames", std::ranges::max(gaps), "ms");
        report("  interface thread for each, outside Qt3D",
               1000 * (threadSeconds() - viewport().secondsDrawing() - own) / frames, "ms");
        workspace.playback.stop();
    }

    /// With all that the panels do about it except paint.
    double editMilliseconds() {
        session.select({session.index().children().at({}).front()});
        const double time = medianOf(15, [this](int) { session.perform(MoveSelection{Vec3::UnitX()}); });
        session.goTo(0);
        return time;
    }

    /// Of a move of the first object, with all that the panels do about it except paint.
    double undoMilliseconds(bool evaluates) {
        session.select({session.index().children().at({}).front()});
        std::vector<double> times(15);
        std::ranges::generate(times, [&] {
            session.perform(testCommand("Move", [](Draft& draft) {
                moveObjects(draft.document, draft.context, draft.focus.objects, {1, 0, 0});
            }));
            session.frame();
            return millisecondsFor([&] {
                workspace.actions.action("edit.undo")->trigger();
                evaluates ? void(session.frame()) : void();
            });
        });
        REQUIRE(steps() == 0);
        return median(times);
    }
};

struct Cost {
    double milliseconds;
    double megabytes; ///< The most that was resident, beyond what was before.
};

Cost costOf(const std::function<void()>& work) {
    std::vector<double> times;
    std::vector<double> sizes;
    for (int run = 0; run < 3; ++run) {
        forgetPeakMemory();
        const double before = megabytesOf();
        times.push_back(millisecondsFor(work));
        sizes.push_back(megabytesOf("self", "VmHWM") - before);
    }
    return {median(times), median(sizes)};
}

std::map<std::string, Cost> costsOfScene(const std::filesystem::path& file, const std::filesystem::path& project) {
    Warnings warnings;
    std::vector<Document> kept; // Freeing them is no part of reading.
    std::map<std::string, Cost> costs{{"Import", costOf([&] { kept.push_back(readScene(file, warnings)); })}};
    const Document document = std::exchange(kept, {}).back();
    costs["Save"] = costOf([&] { writeScene(document, project); });
    costs["Open"] = costOf([&] { kept.push_back(readScene(project, warnings)); });
    CHECK(warnings.empty());
    kept.clear();
    const auto evaluate = [&, clip = document.clips.front().id] { Evaluator().evaluate(document, {clip}); };
    costs["A frame"] = {frameMilliseconds(file), costOf(evaluate).megabytes};
    return costs;
}

} // namespace

TEST_CASE_METHOD(Bench, "playback in the window") {
    const std::string name = GENERATE("Fox.glb", "objects.glb", "crowd.glb");
    if (const auto file = name == "Fox.glb" ? sampleFile("gltf/Fox.glb") : sceneFile(name)) {
        open(*file);
        play(name);
        report("  undo of a move", undoMilliseconds(false), "ms");
        report("  undo, and evaluating the frame to draw", undoMilliseconds(true), "ms");
    }
}

TEST_CASE_METHOD(Bench, "playback in scene lighting") {
    const std::string name = GENERATE("walk.inb", "still-life.inb", "candle.inb");
    open(sourcePath("resources/examples/" + name));
    workspace.actions.action("shading.lit")->trigger();
    workspace.actions.action("look.camera")->trigger();
    picture(viewport());
    play(name + " in scene lighting");
}

TEST_CASE_METHOD(Bench, "playback of the film") {
    open(sourcePath("resources/examples/film/film.inb"));
    session.goToSequenceFrame(GENERATE(1, 170, 340));
    session.leaveShot();
    finishWork();
    runFor(5000); // For the shots' thumbnails.
    play("the film");
}

TEST_CASE("Blender's window") {
    const FreshSettings settings;
    const std::string name = GENERATE("Fox.glb", "objects.glb", "crowd.glb");
    const auto file = name == "Fox.glb" ? sampleFile("gltf/Fox.glb") : sceneFile(name);
    if (const auto output =
            file ? inBlender({"-p", "0", "0", "1600", "900"}, "blender_window.py", {*file}) : std::nullopt) {
        for (const char* figure : {"launch_ms", "import_ms", "fps", "undo_ms", "megabytes"}) {
            report("Blender with " + name + ": " + figure, figureIn(*output, figure), "");
        }
    }
}

TEST_CASE_METHOD(Bench, "ten times the scene") {
    const std::string name = GENERATE("objects.glb", "crowd.glb");
    const auto small = costsOfScene(sceneFile(name), folder / "saved.inb");
    for (const auto& [what, large] : costsOfScene(sceneFile(name, 10), folder / "saved.inb")) {
        const std::string title = (what + ", ").append(name);
        report(title, small.at(what).milliseconds, "ms");
        report("  growth at ten times the size", large.milliseconds / small.at(what).milliseconds, "");
        report("  memory", small.at(what).megabytes, "MB");
        report("  its growth", large.megabytes / small.at(what).megabytes, "");
    }
    for (const int scale : {1, 10}) {
        open(sceneFile(name, scale));
        report("A move of one object, " + name + " at scale " + std::to_string(scale), editMilliseconds(), "ms");
        report("Undo of a move, " + name + " at scale " + std::to_string(scale), undoMilliseconds(false), "ms");
    }
}

TEST_CASE_METHOD(Bench, "two million triangles") {
    for (const auto& [what, cost] : costsOfScene(sceneFile("heavy.glb"), folder / "saved.inb")) {
        report(what + ", heavy.glb", cost.milliseconds, "ms");
    }
    open(folder / "saved.inb");
    hands::waitFor([&] { return window.viewports().isReadyToPick(); });
    const View view = viewport().view();
    double worst = 0;
    int hits = 0;
    for (int pick = 0; pick < 400; ++pick) {
        const auto [row, column] = std::div(pick, 20);
        const Vec2 pixel = view.size().cwiseProduct(Vec2(column, row)) / 20;
        worst = std::max(worst, millisecondsFor([&] { hits += objectAt(session, {}, view, pixel) ? 1 : 0; }));
    }
    CHECK((hits > 0 && hits < 400));
    report("Slowest of 400 picks, on it and beside it", worst, "ms");
}

} // namespace inbetween
