#include "ui/state/time_view.h"

#include "ui/widgets/theme.h"

#include <QPainter>
#include <QWidget>

#include <utility>

namespace inbetween {

TimeView::TimeView(Workspace& workspace, QWidget& widget, std::function<void(QPainter&)> paintContent)
    : workspace_(&workspace), widget_(&widget), paintContent_(std::move(paintContent)) {
    connect(&workspace.axis, &TimeAxis::changed, this, &TimeView::invalidate);
    connect(&workspace.channels, &ChannelList::changed, this, &TimeView::invalidate);
    workspace.session.watch(this, Change::Keys | Change::Mode, [this] { invalidate(); });
    workspace.session.watch(this, Change::Time, [this] {
        widget_->update(playhead_);
        widget_->update(playheadRect());
    });
}

TimeScale TimeView::scale() const {
    return workspace_->axis.scale(widget_->width());
}

void TimeView::invalidate() {
    stale_ = true;
    widget_->update();
}

QRect TimeView::playheadRect() const {
    const double x = std::clamp(scale().xOf(workspace_->session.time()), -9.0, widget_->width() + 9.0);
    return {static_cast<int>(std::lround(x)) - 1, 0, 2, widget_->height()};
}

void TimeView::paint(QPainter& painter) {
    const double ratio = widget_->devicePixelRatio();
    if (content_.size() != widget_->size() * ratio) {
        content_ = QPixmap(widget_->size() * ratio);
        content_.setDevicePixelRatio(ratio);
        stale_ = true;
    }
    if (std::exchange(stale_, false)) {
        QPainter own(&content_);
        own.setFont(widget_->font());
        paintContent_(own);
    }
    painter.drawPixmap(0, 0, content_);
    playhead_ = playheadRect();
    painter.fillRect(playhead_, theme::focus);
}

void TimeView::paintBackdrop(QPainter& painter) const {
    const Rate rate = workspace_->session.document().rate;
    const FrameRange range = workspace_->session.clip().range;
    const auto columnOf = [&](double time) {
        return static_cast<int>(std::lround(std::clamp(scale().xOf(time), -1.0, widget_->width() + 1.0)));
    };
    painter.fillRect(widget_->rect(), theme::well.darker(130));
    painter.fillRect(QRect(QPoint(columnOf(rate.timeOf(range.first)), 0),
                           QPoint(columnOf(rate.timeOf(range.last)), widget_->height())),
                     theme::well);
    for (const double time : workspace_->axis.ticks(widget_->width())) {
        painter.fillRect(columnOf(time), 0, 1, widget_->height(), theme::panel.lighter(112));
    }
}

Drag TimeView::pan() const {
    TimeAxis& axis = workspace_->axis;
    const auto shift = [&axis, shown = axis.shown()](double seconds) {
        axis.show(shown.first + seconds, shown.second + seconds);
    };
    return {[shift, start = scale()](const Pointer& pointer) { shift(-pointer.travel().x() / start.pixelsPerSecond); },
            {},
            [shift] { shift(0); }};
}

void TimeView::zoom(const Pointer& pointer, double notches) const {
    workspace_->axis.zoom(std::pow(0.8, notches), scale().timeAt(pointer.at.x()));
}

void TimeView::slide(double notches) const {
    const auto [from, to] = workspace_->axis.shown();
    const double shift = -notches * (to - from) / 10;
    workspace_->axis.show(from + shift, to + shift);
}

} // namespace inbetween
