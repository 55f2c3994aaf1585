#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Shows the joints of a proposed skeleton as markers, and drags them.
class MarkerTool : public ViewTool {
public:
    explicit MarkerTool(EditorSession& session) : session_(&session) {}

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;

private:
    struct Shown {
        const PlacedObject* joint;
        Role role;
    };

    std::vector<Shown> markers() const;
    std::optional<Shown> markerAt(const Aim& aim) const;

    EditorSession* session_;
};

/// It shows while the scene has a proposed skeleton, to accept it or to drop it.
QWidget* makeMarkerBar(Workspace& workspace);

} // namespace inbetween
