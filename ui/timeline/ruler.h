#pragma once

#include "ui/state/time_lane.h"

#include <QMenu>

namespace inbetween {

/// The numbers above the timeline, with the playback range along its lower edge. Dragging it scrubs.
class Ruler : public TimeLane {
public:
    explicit Ruler(Workspace& workspace);

protected:
    std::optional<Drag> grab(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintContent(QPainter& painter) override;
    void paintEvent(QPaintEvent* event) override;

private:
    using RangeEnd = int FrameRange::*;

    double xOfEnd(RangeEnd end) const;
    /// Null when neither is within reach.
    RangeEnd rangeEndAt(const QPointF& at) const;
    Drag dragRange(RangeEnd end);
    Drag dragRipple(double from);
};

} // namespace inbetween
