#include "core/io/scene_files.h"
#include "tests/support/test_command.h"
#include "tests/support/window/desk.h"
#include "ui/preview/preview_panel.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QTest>

#include <algorithm>
#include <iostream>

namespace inbetween {

TEST_CASE_METHOD(Desk, "preview after an edit") {
    Warnings warnings;
    session.open(readScene(sourcePath("tests/fixtures/format-1-walk.inb"), warnings), {});
    hands::menu({"Render", "Preview panel"});
    const PreviewPanel& preview = window.preview();
    hands::waitFor([&] { return preview.shown() && preview.shown()->quality >= PreviewQuality::Fair; });
    std::array<std::vector<double>, 3> times;
    for (int trial = 1; trial <= 15; ++trial) {
        const Shared<PreviewImage> old = preview.shown();
        QElapsedTimer clock;
        clock.start();
        session.perform(testCommand("Move", [&](Draft& draft) {
            setNumbers(draft.document, draft.context, transformChannel(named("Hips"), "position"),
                       {0.01F * static_cast<float>(trial), -0.05F, 0, 0});
        }));
        for (std::size_t step = 0; step < times.size(); ++step) {
            while (preview.shown() == old || static_cast<std::size_t>(preview.shown()->quality) <= step) {
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            }
            times[step].push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
        }
        QTest::qWait(97 * trial); // So that edits interrupt every kind of work.
    }
    for (std::size_t step = 0; step < times.size(); ++step) {
        std::ranges::sort(times[step]);
        std::cout << std::array{"First image", "Denoised, half size", "Denoised, 960x540"}.at(step) << ": median "
                  << times[step][7] << " ms, worst " << times[step].back() << " ms\n";
    }
}

} // namespace inbetween
