#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Drags joints, with the whole body or by temporary IK, and draws what holds joints: limits, pins, poles and targets
/// that are out of reach.
class PoseTool : public ViewTool {
public:
    PoseTool(EditorSession& session, const ViewOptions& options) : session_(&session), options_(&options) {
        session.watch(&listener_, Change::History | Change::Hierarchy, [this] { leading_.reset(); });
    }

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;
    bool doubleClick(const Aim& aim) override;

private:
    /// The leading joints of all characters, with the colours of their sides.
    const std::map<ObjectId, QColor>& leading() const;
    const PlacedObject* draggable(const Aim& aim) const;

    EditorSession* session_;
    const ViewOptions* options_;
    mutable std::optional<std::map<ObjectId, QColor>> leading_;
    QObject listener_;
};

} // namespace inbetween
