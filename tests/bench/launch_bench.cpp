#include "core/io/scene_files.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/process.h"
#include "tests/support/window/desk.h"

#include <QScreen>
#include <QTest>

namespace inbetween {
namespace {

/// Whether the middle of the screen holds the red of the grid's X axis, which only a drawn viewport has.
bool screenShowsGrid() {
    QScreen* screen = QGuiApplication::primaryScreen();
    const QImage column = screen->grabWindow(0, screen->size().width() / 2 - 150, 0, 1, 600).toImage();
    for (int y = 0; y < column.height(); ++y) {
        if (const QColor colour = column.pixelColor(0, y); colour.red() > colour.green() + 25) {
            return true;
        }
    }
    return false;
}

} // namespace

TEST_CASE("launch to a drawn viewport") {
    const FreshSettings settings;
    const ScratchFolder folder;
    writeScene(emptyDocument(), folder / "empty.inb");
    std::vector<double> times;
    std::vector<double> sizes;
    for (int run = 0; run < 9; ++run) {
        hands::waitFor([] { return !screenShowsGrid(); });
        pid_t editor = 0;
        times.push_back(millisecondsFor([&] {
            editor = startProcess({programPath(), folder / "empty.inb"});
            hands::waitFor(screenShowsGrid);
        }));
        sizes.push_back(megabytesOf(std::to_string(editor)));
        stopProcess(editor);
    }
    report("Launch to a drawn viewport", median(times), "ms");
    report("Resident memory then", median(sizes), "MB");
}

TEST_CASE("memory with the crowd open") {
    const FreshSettings settings;
    hands::waitFor([] { return !screenShowsGrid(); });
    const pid_t editor = startProcess({programPath(), sceneFile("crowd.glb")});
    QTest::qWait(4000);
    report("Most resident memory with crowd.glb open and drawn", megabytesOf(std::to_string(editor), "VmHWM"), "MB");
    stopProcess(editor);
}

} // namespace inbetween
