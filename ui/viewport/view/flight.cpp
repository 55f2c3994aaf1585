#include "ui/viewport/view/flight.h"

#include <QApplication>
#include <QKeyEvent>
#include <QWheelEvent>

namespace inbetween {

Flight::Flight(QWidget& widget, Orbit start, std::function<void(const Orbit&)> show, std::function<void(bool)> end)
    : QObject(&widget), widget_(&widget), orbit_(std::move(start)), show_(std::move(show)), end_(std::move(end)),
      speed_(orbit_.distance / 2),
      pointer_(QRect(widget.mapToGlobal(QPoint()), widget.size()).adjusted(24, 24, -24, -24),
               [this](const QPointF& global) { look(global); }) {
    orbit_.orthographic = false;
    qApp->installEventFilter(this);
    QGuiApplication::setOverrideCursor(Qt::CrossCursor);
    if (EndlessPointer::canCommandPointer()) {
        widget.grabMouse();
    }
    connect(&timer_, &QTimer::timeout, this, [this] { advance(); });
    clock_.start();
}

void Flight::advance() {
    const auto along = [this](int forward, int back) {
        return static_cast<float>(held_.count(forward)) - static_cast<float>(held_.count(back));
    };
    const Vec3 own(along(Qt::Key_D, Qt::Key_A) + along(Qt::Key_Right, Qt::Key_Left), 0,
                   along(Qt::Key_S, Qt::Key_W) + along(Qt::Key_Down, Qt::Key_Up));
    const Vec3 way = orbit_.rotation * own + along(Qt::Key_E, Qt::Key_Q) * Vec3::UnitY();
    const float seconds = static_cast<float>(clock_.restart()) / 1000;
    if (!way.isZero()) {
        orbit_.target += way.normalized() * seconds * speed_ * (held_.contains(Qt::Key_Shift) ? 3 : 1);
        show_(orbit_);
    }
}

void Flight::look(const QPointF& global) {
    if (const std::optional<QPointF> before = std::exchange(mouse_, global)) {
        const Vec3 eye = orbit_.camera().world.translation();
        Vec2 travel = toVec2(global - *before) / 2;
        // It stops short of looking straight up or down, where it would turn over.
        const float rise = orbit_.camera().forward().y();
        travel.y() = std::abs(rise) > 0.98F && rise * travel.y() < 0 ? 0 : travel.y();
        orbit_.turn(travel);
        orbit_.target += eye - orbit_.camera().world.translation();
        show_(orbit_);
    }
}

void Flight::handleKey(const QKeyEvent& event) {
    advance();
    const int key = event.key();
    if (event.type() == QEvent::KeyRelease) {
        held_.erase(key);
    } else if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter) {
        land(key != Qt::Key_Escape);
        return;
    } else {
        held_.insert(key);
    }
    held_.empty() ? timer_.stop() : timer_.start(16);
}

void Flight::land(bool kept) {
    qApp->removeEventFilter(this);
    timer_.stop();
    pointer_.stop();
    widget_->releaseMouse();
    QGuiApplication::restoreOverrideCursor();
    end_(kept);
    deleteLater();
}

bool Flight::eventFilter(QObject* receiver, QEvent* event) {
    if (!receiver->isWidgetType()) {
        return false;
    }
    switch (event->type()) {
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        if (const auto& key = *static_cast<QKeyEvent*>(event); !key.isAutoRepeat()) {
            handleKey(key);
        }
        break;
    case QEvent::MouseMove:
        pointer_.follow(static_cast<QMouseEvent*>(event)->globalPosition());
        break;
    case QEvent::MouseButtonPress:
        land(static_cast<QMouseEvent*>(event)->button() != Qt::RightButton);
        break;
    case QEvent::Wheel:
        speed_ *= std::pow(1.25F, static_cast<float>(static_cast<QWheelEvent*>(event)->angleDelta().y()) /
                                      float{QWheelEvent::DefaultDeltasPerStep});
        break;
    case QEvent::ShortcutOverride:
        break;
    case QEvent::WindowDeactivate: // The keys' releases will never come.
        if (receiver == widget_->window()) {
            land(true);
        }
        return false;
    default:
        return false;
    }
    event->accept();
    return true;
}

} // namespace inbetween
