#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/tools/gizmo_motion.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Shows, selects and drags the points and handles of the active object.
class PointTool : public ViewTool {
public:
    PointTool(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw)
        : workspace_(&workspace), session_(&workspace.session), options_(&options), redraw_(std::move(redraw)) {}

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;
    bool doubleClick(const Aim& aim) override;
    bool fillMenu(QMenu& menu, const Aim& aim) override;

    /// It takes a box that holds any of the points.
    bool select(const Aim& aim, const std::optional<QRectF>& box) override;

private:
    std::vector<ControlPoint> shownPoints() const;
    std::optional<ControlPoint> pointAt(const Aim& aim) const;
    /// The distance along the active path, if the mouse is on it and it takes more points.
    std::optional<double> insertionAt(const Aim& aim) const;
    void insert(double distance);
    Drag dragDial(const ControlPoint& dial, const Aim& aim);
    Drag dragPoint(const ControlPoint& point, const Aim& aim);

    Workspace* workspace_;
    EditorSession* session_;
    const ViewOptions* options_;
    std::function<void()> redraw_;
    std::optional<Channel> lit_;
};

/// For the selected points, of which there must be some.
std::optional<Gizmo> gizmoForPoints(const EditorSession& session, Tool tool, GizmoAxes axes);

} // namespace inbetween
