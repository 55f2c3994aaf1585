#include "ui/widgets/drag.h"

#include "core/base/expression.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScreen>
#include <QWidget>

#include <utility>

namespace inbetween {
namespace {

/// Where the mouse may be stopped. Wayland does not say where a window is, but one that fills the screen ends with it.
QRect edgesFor(const QWidget& widget) {
    return EndlessPointer::canCommandPointer() ? widget.screen()->virtualGeometry() : widget.window()->geometry();
}

} // namespace

std::optional<double> Pointer::amount() const {
    return calculate(typed.toStdString());
}

void DragRunner::begin(Drag drag, const Pointer& pointer, Qt::MouseButton button) {
    drag_ = std::move(drag);
    pointer_ = pointer;
    button_ = button;
    endless_.reset();
    if (drag_->isEndless) {
        endless_.emplace(edgesFor(*widget_).adjusted(1, 1, -3, -3), [this](const QPointF& global) { moveTo(global); });
    }
    qApp->installEventFilter(this);
    if (button == Qt::NoButton) {
        pointer_.moved = true;
        // With no grab, the filter still has every move within the window.
        if (EndlessPointer::canCommandPointer()) {
            widget_->grabMouse();
        }
        notify();
    }
}

bool DragRunner::eventFilter(QObject* receiver, QEvent* event) {
    if (!receiver->isWidgetType()) {
        return false;
    }
    switch (event->type()) {
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
        handleMouse(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::KeyPress:
        handleKey(*static_cast<QKeyEvent*>(event));
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::Wheel:
        event->accept();
        return true;
    case QEvent::WindowBlocked: // A dialog has opened, and the release will never come.
        end(false);
        return false;
    default:
        return false;
    }
}

void DragRunner::moveTo(const QPointF& global) {
    constexpr double clickSlack = 4;
    const QPointF at = widget_->mapFromGlobal(global);
    pointer_.steady += (at - pointer_.at) * (pointer_.shift() ? 0.1 : 1);
    pointer_.at = at;
    pointer_.moved = pointer_.moved || pointer_.travel().manhattanLength() >= clickSlack;
    notify();
}

void DragRunner::handleMouse(const QMouseEvent& event) {
    const QPointF global = event.globalPosition();
    pointer_.modifiers = event.modifiers();
    if (event.type() == QEvent::MouseMove) {
        endless_ ? endless_->follow(global, QRectF(edgesFor(*widget_)).contains(global)) : moveTo(global);
    } else if (event.type() == QEvent::MouseButtonRelease) {
        if (event.button() == button_) {
            end(true);
        }
    } else if (event.button() == Qt::RightButton) {
        end(false);
    } else if (button_ == Qt::NoButton) {
        end(true);
    }
}

void DragRunner::handleKey(const QKeyEvent& event) {
    const int key = event.key();
    if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter) {
        end(key != Qt::Key_Escape);
        return;
    }
    if (key >= Qt::Key_X && key <= Qt::Key_Z) {
        const int axis = key - Qt::Key_X;
        pointer_.axis = pointer_.axis == axis ? std::nullopt : std::optional(axis);
    } else if (key == Qt::Key_Backspace) {
        pointer_.typed.chop(1);
    } else if (event.text().size() == 1 && QString("0123456789.,+-*/()").contains(event.text())) {
        pointer_.typed += event.text();
        pointer_.moved = true;
    }
    notify();
}

void DragRunner::notify() {
    if (pointer_.moved && drag_ && drag_->move) {
        drag_->move(pointer_);
    }
}

void DragRunner::end(bool confirmed) {
    const Drag drag = *std::exchange(drag_, std::nullopt);
    qApp->removeEventFilter(this);
    if (endless_) {
        endless_->stop();
    }
    if (button_ == Qt::NoButton) {
        widget_->releaseMouse();
    }
    widget_->update();
    if (confirmed && drag.finish) {
        drag.finish(pointer_);
    } else if (!confirmed && drag.cancel) {
        drag.cancel();
    }
}

} // namespace inbetween
