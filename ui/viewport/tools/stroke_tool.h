#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// While it is held, a drag combs the active hair, or paints people into the active crowd. It also offers, at a right
/// click on one of a crowd, to make that one a character.
class StrokeTool : public ViewTool {
public:
    StrokeTool(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw);

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;
    bool fillMenu(QMenu& menu, const Aim& aim) override;

    bool isHeld() const { return heldFor_ && heldFor_ == session_->active(); }
    void putAway() { heldFor_ = {}; }

private:
    EditorSession* session_;
    const ViewOptions* options_;
    std::function<void()> redraw_;
    ObjectId heldFor_;
    std::optional<Vec2> pixel_;
};

} // namespace inbetween
