#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// While it is held, a stroke over the view becomes the selected character's line of action.
class ActionLineTool : public ViewTool {
public:
    ActionLineTool(Workspace& workspace, std::function<void()> redraw);

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;

    bool isHeld = false;

private:
    EditorSession* session_;
    std::function<void()> redraw_;
    Vectors stroke_;
};

} // namespace inbetween
