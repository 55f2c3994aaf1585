#include "ui/timeline/ruler.h"

#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {

Ruler::Ruler(Workspace& workspace)
    : workspace_(&workspace), session_(&workspace.session),
      view_(workspace, *this, [this](QPainter& painter) { paintContent(painter); }) {
    setObjectName("ruler");
    setFixedHeight(32);
    session_->watch(this, Change::Time, [this] { update(); });
}

Drag Ruler::scrub() {
    return {[this](const Pointer& pointer) {
                session_->setTime(workspace_->axis.snapped(view_.scale().timeAt(pointer.at.x())));
            },
            {},
            [this, start = session_->time()] { session_->setTime(start); }};
}

std::optional<Drag> Ruler::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton || pointer.alt()) {
        return view_.pan();
    }
    Drag drag = scrub();
    drag.move(pointer);
    return drag;
}

QString Ruler::hover(const Pointer&) {
    return "Drag: scrub · Wheel: zoom · Middle or Alt+drag: pan";
}

void Ruler::scroll(const Pointer& pointer, const QPointF& notches) {
    view_.zoom(pointer, notches.y());
    view_.slide(notches.x());
}

void Ruler::paintContent(QPainter& painter) const {
    painter.fillRect(rect(), theme::panel);
    painter.setPen(theme::dimText);
    for (const double time : workspace_->axis.ticks(width())) {
        const int x = static_cast<int>(std::lround(view_.scale().xOf(time)));
        painter.fillRect(x, height() - 8, 1, 8, theme::line.lighter(130));
        painter.drawText(QRect(x - 50, 4, 100, 18), Qt::AlignCenter, workspace_->axis.label(time));
    }
}

void Ruler::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    view_.paint(painter);
    const QString label = workspace_->axis.label(session_->time());
    const double half = fontMetrics().horizontalAdvance(label) / 2.0 + 6;
    const QRectF flag(std::round(view_.scale().xOf(session_->time())) - half, 0, 2 * half, 20);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::focus);
    painter.drawRoundedRect(flag, theme::gap, theme::gap);
    painter.setPen(theme::well);
    painter.drawText(flag, Qt::AlignCenter, label);
}

} // namespace inbetween
