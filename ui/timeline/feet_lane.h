#pragma once

#include "core/edit/rig/feet.h"
#include "ui/state/time_lane.h"

namespace inbetween {

/// When each foot and hand of the selected character is planted, and where it slides. The contacts can be dragged.
class FeetLane : public TimeLane {
public:
    explicit FeetLane(Workspace& workspace);

protected:
    std::optional<Drag> grab(const Pointer& pointer) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer&) override { workspace().actions.fill(menu, {"feet."}); }
    void paintContent(QPainter& painter) override;

private:
    /// A long take takes seconds, so it is done on another thread.
    void startTracking();
    QRectF barOf(std::size_t foot, const Contact& contact) const;

    /// A row, and the contact there if there is one.
    std::optional<std::pair<std::size_t, const Contact*>> contactAt(const QPointF& at) const;
    FrameRange framesOf(const Contact& contact) const;

    std::optional<std::vector<FootTrack>> feet_;
    ObjectIds ends_; ///< The joint of each.
    std::optional<std::pair<std::size_t, Contact>> dragged_;
    QPointer<Job> tracking_; ///< Found when they are next drawn.
    ObjectId root_;
};

} // namespace inbetween
