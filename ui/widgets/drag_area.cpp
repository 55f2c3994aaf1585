#include "ui/widgets/drag_area.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QCursor>
#include <QHelpEvent>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QSinglePointEvent>
#include <QStatusTipEvent>
#include <QToolTip>
#include <QWheelEvent>

namespace inbetween {
namespace {

Pointer pointerOf(const QSinglePointEvent& event) {
    return {.at = event.position(), .modifiers = event.modifiers()};
}

} // namespace

DragArea::DragArea() {
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void DragArea::follow(const std::function<std::optional<Drag>(const Pointer&)>& make) {
    const Pointer pointer{hovered_.value_or(mapFromGlobal(QCursor::pos()))};
    if (std::optional<Drag> drag = make(pointer)) {
        runner_.begin(std::move(*drag), pointer, Qt::NoButton);
    }
}

void DragArea::showHint(const QString& hint) {
    QStatusTipEvent tip(hint);
    QApplication::sendEvent(this, &tip);
}

void DragArea::handlePress(const QMouseEvent& event) {
    const Pointer pointer = pointerOf(event);
    if (event.type() == QEvent::MouseButtonDblClick && event.button() == Qt::LeftButton && doubleClick(pointer)) {
        return;
    }
    if (event.button() == Qt::RightButton && !pointer.alt()) {
        popUpMenu(*this, event.globalPosition().toPoint(), [&](QMenu& menu) {
            menu_ = &menu;
            fillMenu(menu, pointer);
        });
    } else if (std::optional<Drag> drag = press(pointer, event.button())) {
        runner_.begin(std::move(*drag), pointer, event.button());
    }
}

bool DragArea::takesWheel() const {
    const QWidget* above = parentWidget();
    while (above && !above->inherits("QScrollArea")) {
        above = above->parentWidget();
    }
    return !above;
}

bool DragArea::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        hovered_ = static_cast<QMouseEvent*>(event)->position();
        handlePress(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        hovered_ = static_cast<QMouseEvent*>(event)->position();
        showHint(hover(pointerOf(*static_cast<QMouseEvent*>(event))));
        return true;
    case QEvent::Wheel: {
        const auto& wheel = *static_cast<QWheelEvent*>(event);
        if (!takesWheel()) {
            event->ignore();
            return false;
        }
        scroll(pointerOf(wheel), QPointF(wheel.angleDelta()) / QWheelEvent::DefaultDeltasPerStep);
        return true;
    }
    case QEvent::ToolTip: {
        const auto& help = *static_cast<QHelpEvent*>(event);
        const QString tip = tipAt(help.pos());
        QToolTip::showText(help.globalPos(), tip.isEmpty() ? tip : plainTip(tip), this);
        return true;
    }
    case QEvent::Leave:
        hovered_.reset();
        showHint({});
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

Drag boxDrag(std::optional<QRectF>& box, const std::function<void()>& redraw,
             std::function<void(const QRectF&, const Pointer&)> finish) {
    const auto show = [redraw, &box](std::optional<QRectF> shown) {
        box = shown;
        redraw();
    };
    return {[show](const Pointer& pointer) { show(QRectF(pointer.start, pointer.at).normalized()); },
            [show, finish = std::move(finish)](const Pointer& pointer) {
                show(std::nullopt);
                finish(QRectF(pointer.start, pointer.at).normalized(), pointer);
            },
            [show] { show(std::nullopt); }};
}

void paintBox(QPainter& painter, const std::optional<QRectF>& box) {
    if (box) {
        painter.setPen(theme::focus);
        painter.setBrush(theme::faded(theme::focus, 0.12F));
        painter.drawRect(*box);
    }
}

void paintAdvice(QPainter& painter, const QRect& area, const QString& advice) {
    painter.setPen(theme::dimText);
    painter.drawText(area.adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, advice);
}

} // namespace inbetween
