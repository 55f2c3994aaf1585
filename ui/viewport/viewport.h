#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/motion_guides.h"
#include "ui/viewport/view_options.h"
#include "ui/widgets/drag_area.h"

#include <QMenu>

class QLabel;

namespace inbetween {

class Canvas;

/// One view of the scene, with its navigation, picking and gizmo.
class Viewport : public DragArea {
public:
    Viewport(Workspace& workspace, const ViewOptions& options, MotionGuides& guides);

    View view() const;
    const Orbit& orbit() const { return orbit_; }
    std::optional<Gizmo> gizmo() const;
    std::size_t framesDrawn() const;
    void redraw();

    /// Looks from a direction without perspective, or from the three-quarter view with it.
    void lookFrom(const std::optional<Vec3>& direction);
    /// While it looks through the shot's camera, navigation moves that camera.
    void lookThroughCamera();
    bool isThroughCamera() const { return shotCamera() != nullptr; }
    void frameBox(const Box& box);
    /// Looks at what the shot's camera sees, from a little to one side. Without such a camera it does nothing.
    void standBesideCamera();
    /// Moves the selection with the mouse until a click.
    void grab(Tool tool);

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override;

private:
    using Steering = std::function<void(Orbit&, const Pointer&)>;

    Drawing compose() const;
    const PlacedCamera* shotCamera() const;
    Orbit currentOrbit() const;
    Drag steer(const Steering& steering);
    std::optional<Drag> navigate(const Pointer& pointer, Qt::MouseButton button);
    Drag dragGizmo(const Gizmo& gizmo, const Grip& grip, const Pointer& pressed);
    /// Not one at the playhead, where the gizmo is.
    std::optional<TrailKey> trailKeyAt(const QPointF& at) const;
    Drag dragTrailKey(const TrailKey& key);
    Drag dragBox();
    void click(const Pointer& pointer);
    void showReadout(const QString& text, const QPointF& at);

    Workspace* workspace_;
    Session* session_;
    const ViewOptions* options_;
    MotionGuides* guides_;
    Canvas* canvas_;
    QLabel* readout_;
    Orbit orbit_;
    bool throughCamera_ = false;
    std::optional<Grip> litGrip_;
    std::optional<Vec3> litAxis_;
    std::optional<QRectF> box_;
};

} // namespace inbetween
