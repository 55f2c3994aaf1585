#pragma once

#include "core/commands/transforms.h"
#include "ui/state/workspace.h"
#include "ui/viewport/meshes/part_picking.h"
#include "ui/viewport/tools/gizmo_motion.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Selects and moves the parts of the mesh that is being edited.
class MeshTool : public ViewTool {
public:
    MeshTool(Workspace& workspace, const ViewOptions& options)
        : workspace_(&workspace), session_(&workspace.session), options_(&options) {}

    void draw(Strokes&, const View&) const override {}
    std::optional<Drag> press(const Aim&) override { return std::nullopt; }
    QString hover(const Aim& aim) override;
    bool select(const Aim& aim, const std::optional<QRectF>& box) override;
    bool doubleClick(const Aim& aim) override;
    bool fillMenu(QMenu& menu, const Aim& aim) override;

    std::optional<Gizmo> gizmo(Tool tool) const;
    std::vector<SnapSurface> snapSurfaces() const;

private:
    const PlacedObject& object() const { return *session_->frame().find(session_->active()); }
    PartPicker pickerFor(const View& view) const;

    Workspace* workspace_;
    EditorSession* session_;
    const ViewOptions* options_;
};

} // namespace inbetween
