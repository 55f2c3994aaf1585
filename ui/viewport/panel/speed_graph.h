#pragma once

#include "ui/state/time_lane.h"
#include "ui/viewport/view/trails.h"

namespace inbetween {

/// How fast the selection moves and turns, frame by frame. Each of the two is drawn against its own peak.
class SpeedGraph : public TimeLane {
public:
    SpeedGraph(Workspace& workspace, Trails& trails);

    /// The active object's speeds at the playhead.
    QString reading() const;

protected:
    std::optional<Drag> grab(const Pointer& pointer) override { return scrub(pointer); }
    QString hover(const Pointer& pointer) override;
    void paintContent(QPainter& painter) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Trails* trails_;
    FrameRange range_;
    std::vector<Vec2> speeds_; ///< Of the active object.
    Vec2 peaks_ = Vec2::Zero();
};

} // namespace inbetween
