#pragma once

#include "core/evaluate/queries/trail.h"
#include "ui/state/workspace.h"
#include "ui/viewport/view/view.h"
#include "ui/viewport/view/view_options.h"

namespace inbetween {

/// Shows what a motion tool would do while the mouse is over its menu entry, and what was there before while it is the
/// last command.
class ResultGhost {
public:
    ResultGhost(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw);

    /// What it adds lasts until it is next called.
    void draw(Drawing& drawing, const View& view);

private:
    void preview(const Command& command);
    void endPreview();
    /// Null if there is none to show.
    const Document* ghosted() const;

    Workspace* workspace_;
    const ViewOptions* options_;
    std::function<void()> redraw_;
    const Command* previewed_ = nullptr;
    std::optional<Document> result_;
    Evaluator evaluator_;
    Frame frame_;
    std::pair<Document, std::vector<Vec3>> trail_; ///< Of the hips, and what it was made from.
    QPointer<Job> job_;
    QObject listener_;
};

} // namespace inbetween
