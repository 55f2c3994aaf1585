#include "ui/viewport/panel/speed_graph.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPaintEvent>

namespace inbetween {

SpeedGraph::SpeedGraph(Workspace& workspace, Trails& trails)
    : TimeLane(workspace, "speed graph", 72), trails_(&trails) {
    session().watch(this, Change::Time, [this] {
        const std::span<const Trail> all = isVisible() ? trails_->all() : std::span<const Trail>();
        !all.empty() && all.back().range != range_ ? view().invalidate() : update();
    });
}

QString SpeedGraph::reading() const {
    if (speeds_.empty()) {
        return {};
    }
    const Vec2 now = speeds_[std::clamp<std::ptrdiff_t>(
        session().document().rate.nearestFrame(session().time()) - range_.first, 0, std::ssize(speeds_) - 1)];
    return uiText("Speed %1 m/s, peak %2\nTurn %3°/s, peak %4")
        .arg(shortNumber(now.x(), 2), shortNumber(peaks_.x(), 2), shortNumber(degrees(now.y()), 0),
             shortNumber(degrees(peaks_.y()), 0));
}

QString SpeedGraph::hover(const Pointer&) {
    return uiText("A spike or a dip is a jolt in the motion · Drag: scrub");
}

void SpeedGraph::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    speeds_.clear();
    peaks_ = Vec2::Zero();
    if (trails_->all().empty()) {
        paintAdvice(painter, rect(), uiText("Select an object to see its speed."));
        return;
    }
    const Rate rate = session().document().rate;
    std::vector<std::vector<Vec2>> graphs;
    for (const Trail& trail : trails_->all()) {
        for (const Vec2& speed : graphs.emplace_back(speedsAlong(trail, rate))) {
            peaks_ = peaks_.cwiseMax(speed);
        }
    }
    range_ = trails_->all().back().range;
    speeds_ = graphs.back();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::vector<Vec2>& graph : graphs) {
        for (const int kind : {1, 0}) {
            QPolygonF points;
            for (int index = 0; peaks_[kind] > 1e-3F && index < std::ssize(graph); ++index) {
                points << QPointF(view().scale().xOf(rate.timeOf(range_.first + index + 0.5)),
                                  height() - 3 - (height() - 10.0) * graph[index][kind] / peaks_[kind]);
            }
            painter.setPen(QPen(
                theme::faded(kind == 0 ? theme::selection : theme::driven, &graph == &graphs.back() ? 1 : 0.4F), 0));
            painter.drawPolyline(points);
        }
    }
}

void SpeedGraph::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    view().paint(painter);
    const QStringList lines = reading().split('\n', Qt::SkipEmptyParts);
    for (int index = 0; index < lines.size(); ++index) {
        const QRect place =
            painter.boundingRect(QRect(0, 2 + 16 * index, width() - 8, 16), Qt::AlignRight, lines[index]);
        painter.fillRect(place.adjusted(-4, 0, 4, 0), theme::faded(theme::well, 0.75F));
        painter.setPen(index == 0 ? theme::selection : theme::driven);
        painter.drawText(place, lines[index]);
    }
}

} // namespace inbetween
