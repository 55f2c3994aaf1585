#include "ui/timeline/key_sheet.h"

#include "core/edit/keys/keys.h"
#include "ui/editing/edit_drag.h"
#include "ui/editing/selecting.h"
#include "ui/timeline/key_strip.h"
#include "ui/timeline/row_switches.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QPaintEvent>
#include <QPainter>

#include <utility>

namespace inbetween {

KeySheet::KeySheet(Workspace& workspace)
    : workspace_(&workspace), session_(&workspace.session),
      view_(workspace, *this, [this](QPainter& painter) { paintContent(painter); }) {
    setObjectName("key sheet");
    setMinimumHeight(2 * theme::rowHeight);
    const auto refresh = [this] { setRowCount(static_cast<int>(workspace_->channels.rows().size())); };
    connect(&workspace.channels, &ChannelList::changed, this, refresh);
    refresh();
    const auto holdsKeys = [this] { return lastPointedAt() && !session_->keys().empty(); };
    workspace.actions.add({"grab.move",
                           uiText("Move with the mouse"),
                           {},
                           [this] {
                               follow([this](const Pointer&) {
                                   return slideKeysDrag(*workspace_, view_.scale(), false, hintSink(), [] {});
                               });
                           },
                           holdsKeys});
    workspace.actions.add(
        {"grab.scale",
         uiText("Scale with the mouse"),
         {},
         [this] { follow([this](const Pointer&) { return scaleKeysDrag(*workspace_, view_.scale(), hintSink()); }); },
         holdsKeys});
}

std::optional<double> KeySheet::keyTimeAt(const QPointF& at) const {
    const int row = rowAt(at.y());
    return isRow(row) ? keyNear(workspace_->channels.rows()[row], view_.scale(), at.x()) : std::nullopt;
}

KeySelection KeySheet::keysAt(const QPointF& at) const {
    const std::optional<double> time = keyTimeAt(at);
    return time ? workspace_->channels.rows()[rowAt(at.y())].keysBetween(*time, *time) : KeySelection();
}

KeySelection KeySheet::keysWithin(const QRectF& box) const {
    const double from = view_.scale().timeAt(box.left());
    const double to = view_.scale().timeAt(box.right());
    KeySelection keys;
    for (int row = std::max(0, rowAt(box.top())); isRow(row) && row <= rowAt(box.bottom()); ++row) {
        keys = united(std::move(keys), workspace_->channels.rows()[row].keysBetween(from, to));
    }
    return keys;
}

Drag KeySheet::pan() {
    Drag drag = view_.pan();
    drag.move = [this, across = drag.move, top = rowRect(0).top()](const Pointer& pointer) {
        across(pointer);
        scrollBy(rowRect(0).top() - top - pointer.travel().y());
    };
    return drag;
}

HintSink KeySheet::hintSink() {
    return [this](const QString& text) { showHint(text); };
}

std::optional<Drag> KeySheet::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton || pointer.alt()) {
        return pan();
    }
    const KeySelection keys = keysAt(pointer.at);
    if (keys.empty()) {
        return boxDrag(
            box_, [this] { update(); },
            [this](const QRectF& box, const Pointer& now) {
                session_->selectKeys(afterBox(session_->keys(), now.moved ? keysWithin(box) : KeySelection(), now));
            });
    }
    return slideKeysDrag(*workspace_, view_.scale(), pointer.control(), hintSink(),
                         pressKeys(*session_, keys, pointer));
}

bool KeySheet::doubleClick(const Pointer& pointer) {
    session_->setTime(keyTimeAt(pointer.at).value_or(workspace_->axis.snapped(view_.scale().timeAt(pointer.at.x()))));
    return true;
}

QString KeySheet::hover(const Pointer& pointer) {
    return keyTimeAt(pointer.at)
               ? uiText("Click: select · Shift: add · Drag: move · Ctrl+drag: duplicate · Double-click: go there")
               : uiText("Drag: box select · Wheel: scroll · Ctrl+wheel: zoom · Middle or Alt+drag: pan");
}

void KeySheet::fillMenu(QMenu& menu, const Pointer& pointer) {
    fillKeyMenu(*workspace_, menu, keysAt(pointer.at));
}

void KeySheet::scroll(const Pointer& pointer, const QPointF& notches) {
    if (pointer.control()) {
        view_.zoom(pointer, notches.y());
    } else if (pointer.shift() || notches.x() != 0) {
        view_.slide(notches.x() + notches.y());
    } else {
        RowArea::scroll(pointer, notches);
    }
}

void KeySheet::paintRowBackdrop(QPainter& painter, const QRect& area, const ChannelRow& row) const {
    if (row.kind <= ChannelRow::Kind::Object) {
        painter.fillRect(area, theme::faded(theme::raised, row.open ? 0.3F : 0.6F));
    } else if (row.kind == ChannelRow::Kind::Track && row.tracks.front().property->is<Colour>()) {
        paintColourBand(painter, area, *row.tracks.front().track, view_.scale());
    }
    const Rate rate = session_->document().rate;
    for (const FrameRange& run : gimbalLockedFrames(*session_, row)) {
        const QRectF band(QPointF(view_.scale().xOf(rate.timeOf(run.first - 0.5)), area.top()),
                          QPointF(view_.scale().xOf(rate.timeOf(run.last + 0.5)), area.bottom() + 1));
        painter.fillRect(band & area, theme::faded(theme::warning, 0.45F));
    }
}

void KeySheet::paintContent(QPainter& painter) const {
    view_.paintBackdrop(painter);
    const std::vector<ChannelRow>& rows = workspace_->channels.rows();
    for (auto [row, end] = rowsInSight(); row < end; ++row) {
        paintRowBackdrop(painter, rowRect(row).adjusted(0, 0, 0, -1), rows[row]);
        paintKeyStrip(painter, rowRect(row), rows[row], session_->keys(), view_.scale());
    }
    if (rows.size() == 1) {
        const QString advice = workspace_->channels.advice();
        paintAdvice(
            painter, rect().adjusted(0, theme::rowHeight, 0, 0),
            !advice.isEmpty()
                ? advice
                : uiText("No keys here yet. Select an object, and click Set key above or a diamond in the inspector."));
    }
}

void KeySheet::paintEvent(QPaintEvent*) {
    if (std::exchange(paintedTop_, rowRect(0).top()) != rowRect(0).top()) {
        view_.invalidate();
    }
    QPainter painter(this);
    view_.paint(painter);
    paintBox(painter, box_);
}

} // namespace inbetween
