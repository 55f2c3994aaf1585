#pragma once

#include "ui/state/time_view.h"
#include "ui/widgets/drag_area.h"

namespace inbetween {

/// The numbers above the timeline. Dragging it scrubs.
class Ruler : public DragArea {
public:
    explicit Ruler(Workspace& workspace);

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    QString hover(const Pointer& pointer) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Drag scrub();
    void paintContent(QPainter& painter) const;

    Workspace* workspace_;
    Session* session_;
    TimeView view_;
};

} // namespace inbetween
