#include "ui/timeline/ruler.h"

#include "core/commands/clips.h"
#include "core/commands/keys.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPaintEvent>

namespace inbetween {
namespace {

constexpr int rangeBarTop = 22;

} // namespace

Ruler::Ruler(Workspace& workspace) : TimeLane(workspace, "ruler", 32) {
    session().watch(this, Change::Time, [this] { update(); });
}

double Ruler::xOfEnd(RangeEnd end) const {
    return xOf(session().document().rate.timeOf(session().clip().range.*end));
}

Ruler::RangeEnd Ruler::rangeEndAt(const QPointF& at) const {
    for (const RangeEnd end : {&FrameRange::last, &FrameRange::first}) {
        if (at.y() >= rangeBarTop - 1 && std::abs(xOfEnd(end) - at.x()) < 7) {
            return end;
        }
    }
    return nullptr;
}

Drag Ruler::dragRange(RangeEnd end) {
    return editDrag(session(), [this, end](const Pointer& pointer) {
        return SetRangeEnd{end == &FrameRange::last, session().document().rate.nearestFrame(snappedTimeAt(pointer))};
    });
}

Drag Ruler::dragRipple(double from) {
    // The rows as they are now: a preview may empty some of them.
    return editDrag(
        session(),
        [this, from, listed = workspace().channels.summary().channels()](const Pointer& pointer) -> Invocation {
            const double frames = session().document().rate.frameAt(shiftOf(pointer));
            showHint(uiText(frames < 0 ? translatable("Removing %1 frames · Type an amount · Escape: cancel")
                                       : translatable("Inserting %1 frames · Type an amount · Escape: cancel"),
                            shortNumber(std::abs(frames))));
            return {Ripple{static_cast<float>(frames), listed, from}, translate("Ripple")};
        });
}

std::optional<Drag> Ruler::grab(const Pointer& pointer) {
    if (pointer.control()) {
        return dragRipple(snappedTimeAt(pointer));
    }
    const RangeEnd end = rangeEndAt(pointer.at);
    return end ? dragRange(end) : scrub(pointer);
}

QString Ruler::hover(const Pointer& pointer) {
    const bool onRange = rangeEndAt(pointer.at) != nullptr;
    setCursor(onRange ? Qt::SizeHorCursor : Qt::ArrowCursor);
    return onRange ? uiText("Drag: change the playback range")
                   : uiText("Drag: scrub · Ctrl+drag: insert or remove frames · Wheel: zoom · Middle or Alt+drag: pan");
}

void Ruler::fillMenu(QMenu& menu, const Pointer&) {
    workspace().actions.fillWithEnabled(menu, {"marker.", "-", "range.", "-", "ripple.", "-", "time."});
}

void Ruler::paintContent(QPainter& painter) {
    painter.fillRect(rect(), theme::panel);
    const double first = std::round(xOfEnd(&FrameRange::first));
    const double last = std::round(xOfEnd(&FrameRange::last));
    painter.fillRect(QRectF(first, rangeBarTop + 2, last - first, height()), theme::raised);
    painter.setPen(theme::dimText);
    for (const double time : workspace().axis.ticks(width())) {
        const int x = static_cast<int>(std::lround(xOf(time)));
        painter.fillRect(x, height() - 8, 1, 8, theme::line.lighter(130));
        painter.drawText(QRect(x - 50, 2, 100, 18), Qt::AlignCenter, workspace().axis.label(time));
    }
    for (const double x : {first - 5, last + 1}) {
        painter.fillRect(QRectF(x, rangeBarTop, 5, height()), theme::dimText);
    }
}

void Ruler::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    view().paint(painter);
    const QString label = workspace().axis.label(session().time());
    const double half = fontMetrics().horizontalAdvance(label) / 2.0 + 6;
    const QRectF flag(std::round(xOf(session().time())) - half, 0, 2 * half, 20);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::focus);
    painter.drawRoundedRect(flag, theme::gap, theme::gap);
    painter.setPen(theme::well);
    painter.drawText(flag, Qt::AlignCenter, label);
}

} // namespace inbetween
