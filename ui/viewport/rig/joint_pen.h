#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Clicks out chains of joints, each half way through the mesh under the mouse. While it is held it takes every click.
class JointPen : public ViewTool {
public:
    JointPen(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw)
        : workspace_(&workspace), session_(&workspace.session), options_(&options), redraw_(std::move(redraw)) {}

    void pickUp();
    void putAway();
    bool isHeld() const { return held_; }

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;
    bool fillMenu(QMenu& menu, const Aim& aim) override;

private:
    /// The selected joint, which the next one goes under.
    const PlacedObject* parent() const;
    Vec3 placeAt(const Aim& aim) const;

    Workspace* workspace_;
    EditorSession* session_;
    const ViewOptions* options_;
    std::function<void()> redraw_;
    bool held_ = false;
    std::optional<Vec3> hovered_;
};

/// The joint whose dot shows nearest to the mouse, if any is near.
const PlacedObject* jointAt(const EditorSession& session, const ViewOptions& options, const Aim& aim);

} // namespace inbetween
