
#include "core/io/recovery.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/window/desk.h"
#include "ui/curves/curve_view.h"
#include "ui/widgets/text.h"

#include <QDockWidget>

namespace inbetween {
namespace {

/// Each step is a mouse move, with all the painting that it causes.
double mouseStep(QWidget& on, const QPointF& from, const QPointF& stride) {
    hands::press(on, from);
    const double time = medianOf(15, [&](int run) { hands::move(on, from + stride * (run + 1)); });
    hands::keys("Esc");
    hands::release(on, from);
    return time;
}

} // namespace

TEST_CASE_METHOD(Desk, "the recovery copy of a scene with many keys") {
    open(sceneFile("objects.glb", GENERATE(1, 10)));
    const std::shared_ptr<RecoveryStore> store = RecoveryStore::create(folder / "kept");
    report("Writing the recovery copy when every key is new",
           medianOf(5, [&](int /*run*/) { RecoveryStore::create(folder / "kept")->keep({document()}, {}); }), "ms");
    store->keep({document()}, {});
    report("Writing it again", medianOf(5, [&](int /*run*/) { store->keep({document()}, {}); }), "ms");
}

TEST_CASE_METHOD(Desk, "the timeline and the curve editor with every key selected") {
    open(sceneFile("objects.glb", GENERATE(1, 10)));
    hands::menu({"Edit", "Select all"});
    session.selectKeys(workspace.channels.summary().keys());
    report("Selected keys, counting each component", static_cast<double>(countKeys(session.keys())), "");
    const auto repaint = [&](QWidget& panel) {
        return medianOf(15, [&](int run) {
            workspace.axis.zoom(run % 2 == 0 ? 1.01 : 1 / 1.01, 0);
            panel.repaint();
        });
    };
    const Key key = workspace.channels.summary().tracks.front().track->firstKeyed().keys[1];
    const double keyFrame = document().rate.frameAt(key.time);
    const QPointF stride(std::max(4.0, xOf(1) - xOf(0)), 0);
    QWidget& panel = *dynamic_cast<QDockWidget&>(*window.findChild<QDockWidget*>("Timeline")).widget();

    for (const bool viewportShows : {false, true}) {
        window.viewports().working().setVisible(viewportShows);
        const std::string also = viewportShows ? ", and drawing the viewport" : "";
        hands::click("editor.timeline");
        if (!viewportShows) {
            report("Timeline repaint", repaint(panel), "ms");
        }
        report("Moving all keys in the timeline" + also,
               mouseStep(hands::widget("key sheet"), sheetAt("Selection", keyFrame), stride), "ms");
        hands::click("editor.curves");
        auto& view = dynamic_cast<CurveView&>(hands::widget("curve view"));
        if (!viewportShows) {
            report("Curve editor repaint", repaint(panel), "ms");
        }
        const PlottedCurve& first = view.curves().all().front();
        report("Moving all keys in the curve editor" + also,
               mouseStep(view, first.pointOf(view.scale(), first.curve().keys[1]), stride + QPointF(0, 1)), "ms");
    }
}

} // namespace inbetween
