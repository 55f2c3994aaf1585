#pragma once

#include "ui/session/editor_session.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Shows the footprints of the selected path's walk. Dragging one makes the walk again.
class FootprintTool : public ViewTool {
public:
    FootprintTool(EditorSession& session, std::function<void()> redraw)
        : session_(&session), redraw_(std::move(redraw)) {}

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;

private:
    std::span<const Affine> prints() const;
    std::optional<std::size_t> printAt(const Aim& aim) const;

    EditorSession* session_;
    std::function<void()> redraw_;
    std::optional<std::size_t> held_;
    Vec3 shift_ = Vec3::Zero();
};

} // namespace inbetween
