#pragma once

#include "ui/state/time_lane.h"

#include <QMenu>

namespace inbetween {

/// The clip's markers and camera cuts.
class MarkerLane : public TimeLane {
public:
    explicit MarkerLane(Workspace& workspace);

protected:
    std::optional<Drag> grab(const Pointer& pointer) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintContent(QPainter& painter) override;

private:
    float frameOf(double time) const { return static_cast<float>(session().document().rate.frameAt(time)); }
    QString captionOf(const Marker& marker) const;
    QRectF rectOf(std::size_t index) const;
    std::optional<Marker> markerAt(const QPointF& at) const;
    void replace(const QString& name, const Marker& marker);
    void rename(const Marker& marker);
};

} // namespace inbetween
