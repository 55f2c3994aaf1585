#pragma once

#include "ui/state/time_lane.h"

#include <QMenu>

namespace inbetween {

/// The other clips that this one plays. Neighbours take turns on two lines, so that their cross-fade shows.
class StripLane : public TimeLane {
public:
    explicit StripLane(Workspace& workspace);

    QRectF rectOf(std::size_t index) const;

protected:
    std::optional<Drag> grab(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintContent(QPainter& painter) override;

private:
    std::optional<std::size_t> stripAt(const QPointF& at) const;
    bool isOnEnd(const QPointF& at) const;
    void paintStrip(QPainter& painter, std::size_t index);
};

} // namespace inbetween
