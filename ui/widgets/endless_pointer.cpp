#include "ui/widgets/endless_pointer.h"

#include <QCursor>
#include <QGuiApplication>

namespace inbetween {

bool& EndlessPointer::canCommandPointer() {
    static bool can = !QGuiApplication::platformName().startsWith("wayland");
    return can;
}

EndlessPointer::EndlessPointer(const QRect& area, std::function<void(const QPointF&)> onMove)
    : area_(area), onMove_(std::move(onMove)) {
    connect(&pushing_, &QTimer::timeout, this, &EndlessPointer::push);
}

QPointF EndlessPointer::sideOf(const QPointF& at) const {
    const auto side = [](double place, double low, double high) {
        return (place > high ? 1 : 0) - (place < low ? 1 : 0);
    };
    return QPoint(side(at.x(), area_.left(), area_.right()), side(at.y(), area_.top(), area_.bottom()));
}

void EndlessPointer::follow(const QPointF& at, bool pushes) {
    // Moves that were under way come from the old side, and a pen never jumps at all.
    if (awaited_ && (at - at_ - *awaited_).manhattanLength() < (at - at_).manhattanLength()) {
        offset_ -= *std::exchange(awaited_, std::nullopt);
    }
    at_ = at;
    const QPointF side = sideOf(at);
    if (side.isNull() || !pushes) {
        pushing_.stop();
        awaited_.reset();
    } else if (!canCommandPointer() && !pushing_.isActive()) {
        clock_.start();
        pushing_.start(16);
    } else if (canCommandPointer() && !awaited_) {
        constexpr double margin = 16;
        const QPointF target(side.x() == 0 ? at.x() : area_.center().x() - side.x() * (area_.width() / 2 - margin),
                             side.y() == 0 ? at.y() : area_.center().y() - side.y() * (area_.height() / 2 - margin));
        awaited_ = target.toPoint() - at;
        QCursor::setPos(target.toPoint());
    }
    onMove_(at_ + offset_);
}

void EndlessPointer::push() {
    constexpr double pixelsPerMillisecond = 0.4;
    offset_ += sideOf(at_) * pixelsPerMillisecond * static_cast<double>(clock_.restart());
    onMove_(at_ + offset_);
}

} // namespace inbetween
