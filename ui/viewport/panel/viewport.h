#pragma once

#include "ui/viewport/panel/view_aids.h"
#include "ui/viewport/view/detail_governor.h"
#include "ui/viewport/view/navigator.h"
#include "ui/viewport/view/plate_feed.h"
#include "ui/widgets/drag_area.h"

class QLabel;

namespace inbetween {

class Canvas;

/// One view of the scene, with its picking and gizmo.
class Viewport : public DragArea {
public:
    Viewport(Workspace& workspace, const ViewOptions& options, ViewAids& aids);

    Navigator& navigator() { return navigator_; }
    View view() const { return navigator_.view(); }
    std::optional<Gizmo> gizmo() const;
    std::size_t framesDrawn() const;
    double secondsDrawing() const;
    /// The window that it is drawn in.
    QWindow& surface() const;
    void redraw();
    /// As the canvas does.
    void giveWay(int milliseconds);

    /// Moves the selection with the mouse until a click.
    void grab(Tool tool);

    /// Told what it looks through, each time that it is drawn.
    std::function<void(const PlacedCamera&)> onView;
    /// Told where the rendered picture lies in it, just as often.
    std::function<void(const QRectF&)> onPicture;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override { navigator_.zoom(pointer, notches.y()); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    Drawing compose() const;
    Aim aimOf(const Pointer& pointer);
    Drag dragGizmo(const Gizmo& gizmo, const Grip& grip, const Pointer& pressed);
    /// Not one at the playhead, where the gizmo is.
    std::optional<TrailKey> trailKeyAt(const QPointF& at) const;
    Drag dragTrailKey(const TrailKey& key);
    Drag dragBox();
    void select(const Pointer& pointer, const std::optional<QRectF>& box);
    std::optional<Gizmo> gizmoFor(Tool tool) const;
    Invocation commandFor(const Gizmo& gizmo, const Motion& motion) const;
    void showReadout(const QString& text, const QPointF& at);

    Workspace* workspace_;
    EditorSession* session_;
    const ViewOptions* options_;
    ViewAids* aids_;
    Navigator navigator_;
    Canvas* canvas_;
    DetailGovernor governor_;
    mutable PlateFeed plates_{[this] { redraw(); }};
    QLabel* readout_;
    std::optional<Grip> litGrip_;
    std::optional<Vec3> litAxis_;
    std::optional<QRectF> box_;
};

} // namespace inbetween
