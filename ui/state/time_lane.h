#pragma once

#include "ui/state/time_view.h"
#include "ui/widgets/drag_area.h"

namespace inbetween {

/// A band along the time axis. It pans and zooms with the others.
class TimeLane : public DragArea {
public:
    TimeLane(Workspace& workspace, const QString& name, int height);

protected:
    virtual void paintContent(QPainter& painter) = 0;
    /// What the left button starts.
    virtual std::optional<Drag> grab(const Pointer& pointer) = 0;

    Workspace& workspace() const { return *workspace_; }
    EditorSession& session() const { return workspace_->session; }
    TimeView& view() { return view_; }
    /// Kept near the widget, so that it is safe to draw at.
    double xOf(double time) const;
    double snappedTimeAt(const Pointer& pointer) const;
    double shiftOf(const Pointer& pointer) const { return workspace_->axis.shiftOf(pointer, view_.scale()); }
    /// Moves the playhead to the mouse, and keeps it there.
    Drag scrub(const Pointer& pointer);

    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Workspace* workspace_;
    TimeView view_;
};

} // namespace inbetween
