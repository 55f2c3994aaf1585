#pragma once

#include "ui/session/editor_session.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

#include <QRectF>

namespace inbetween {

/// Adds the drawing that shows at a request's time, fitted to where the picture lies. The ghosts are the one before and
/// the one after.
void addSketch(Strokes& overlay, const Document& document, const Request& request, const QRectF& picture,
               bool withGhosts);

/// Shows the sketch over the view. While it is held, a drag draws and one with Ctrl erases.
class SketchTool : public ViewTool {
public:
    SketchTool(EditorSession& session, const ViewOptions& options) : session_(&session), options_(&options) {}

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;

    bool isHeld = false;

private:
    EditorSession* session_;
    const ViewOptions* options_;
};

} // namespace inbetween
