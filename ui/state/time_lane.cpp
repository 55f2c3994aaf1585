#include "ui/state/time_lane.h"

#include <QPaintEvent>

namespace inbetween {

TimeLane::TimeLane(Workspace& workspace, const QString& name, int height)
    : workspace_(&workspace), view_(workspace, *this, [this](QPainter& painter) { paintContent(painter); }) {
    setObjectName(name);
    setFixedHeight(height);
}

double TimeLane::xOf(double time) const {
    return std::clamp(view_.scale().xOf(time), -1000.0, width() + 1000.0);
}

double TimeLane::snappedTimeAt(const Pointer& pointer) const {
    return workspace_->axis.snapped(view_.scale().timeAt(pointer.at.x()));
}

Drag TimeLane::scrub(const Pointer& pointer) {
    Drag drag{[this](const Pointer& now) { session().setTime(snappedTimeAt(now)); },
              {},
              [this, start = session().time()] { session().setTime(start); }};
    drag.move(pointer);
    return drag;
}

std::optional<Drag> TimeLane::press(const Pointer& pointer, Qt::MouseButton button) {
    return button != Qt::LeftButton || pointer.alt() ? view_.pan() : grab(pointer);
}

void TimeLane::scroll(const Pointer& pointer, const QPointF& notches) {
    view_.zoom(pointer, notches.y());
    view_.slide(notches.x());
}

void TimeLane::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    view_.paint(painter);
}

} // namespace inbetween
