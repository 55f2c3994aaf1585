#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Paints weights on the active mesh, while that is the work in hand.
class BrushTool : public ViewTool {
public:
    BrushTool(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw)
        : workspace_(&workspace), session_(&workspace.session), options_(&options), redraw_(std::move(redraw)) {}

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;
    bool fillMenu(QMenu& menu, const Aim& aim) override;

private:
    Workspace* workspace_;
    EditorSession* session_;
    const ViewOptions* options_;
    std::function<void()> redraw_;
    std::optional<Vec2> pixel_;
};

} // namespace inbetween
