#pragma once

#include "core/edit/rig/feet.h"
#include "ui/state/time_lane.h"

namespace inbetween {

/// When each foot of the selected character is down, and where it slides.
class FeetLane : public TimeLane {
public:
    explicit FeetLane(Workspace& workspace);

protected:
    std::optional<Drag> grab(const Pointer& pointer) override { return scrub(pointer); }
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer&) override { workspace().actions.fill(menu, {"feet."}); }
    void paintContent(QPainter& painter) override;

private:
    /// A long take takes seconds, so it is done on another thread.
    void startTracking();
    QRectF barOf(std::size_t foot, const Contact& contact) const;

    std::optional<std::vector<FootTrack>> feet_;
    QPointer<Job> tracking_; ///< Found when they are next drawn.
    ObjectId root_;
};

} // namespace inbetween
