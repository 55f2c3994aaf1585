#pragma once

#include "core/edit/paths/journey.h"
#include "ui/curves/plot.h"
#include "ui/session/editor_session.h"
#include "ui/widgets/drag_area.h"

namespace inbetween {

/// A follower's distance and speed over time, with its ease lengths and pins to drag.
class JourneyPlot : public DragArea {
public:
    JourneyPlot(EditorSession& session, Follower follower);

    void refresh();
    PlotScale scale() const;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintEvent(QPaintEvent* event) override;

private:
    enum class End : std::uint8_t { In, Out };

    Channel easeChannel(End end) const { return follower_.channel(end == End::In ? "easeIn" : "easeOut"); }
    /// When that ease gives way to steady speed. Nothing for a pace with no ease lengths.
    std::optional<double> easeTime(End end) const;
    std::optional<End> easeAt(const QPointF& at) const;
    /// On a closed path, in the lap where it is met.
    QPointF pointOfPin(std::size_t index) const;
    std::optional<std::size_t> pinAt(const QPointF& at) const;
    double distanceAt(double time) const;
    void paintEases(QPainter& painter) const;

    EditorSession* session_;
    Follower follower_;
    std::optional<Journey> journey_;
};

} // namespace inbetween
