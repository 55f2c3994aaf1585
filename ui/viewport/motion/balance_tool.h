#pragma once

#include "core/motion/support.h"
#include "ui/session/editor_session.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Shows the selected character's centre of mass, the support under it and its trail. With the Pose tool, dragging it
/// carries the whole body.
class BalanceTool : public ViewTool {
public:
    static constexpr float ringRadius = 16; ///< Pixels.

    BalanceTool(EditorSession& session, const ViewOptions& options);

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;

private:
    struct Balance {
        Vec3 centre;
        Vec3 beneath; ///< On the ground.
        SupportPolygon support;
        std::vector<Vec3> trail{}; ///< On the frames near the playhead.
    };

    /// Null if nothing is to show.
    const Balance* balance() const;
    bool isUnder(const Aim& aim) const;

    EditorSession* session_;
    const ViewOptions* options_;
    mutable std::optional<Balance> balance_;
    mutable std::map<int, Vec3> centres_; ///< By frame.
    QObject listener_;
};

} // namespace inbetween
