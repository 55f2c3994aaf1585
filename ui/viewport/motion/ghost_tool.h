#pragma once

#include "ui/viewport/view/onion_skins.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// With the Pose tool, poses an onion skin and keys its frame, while the playhead stays.
class GhostTool : public ViewTool {
public:
    GhostTool(EditorSession& session, const ViewOptions& options, const OnionSkinner& skins)
        : session_(&session), options_(&options), skins_(&skins) {}

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;

private:
    struct GhostHandle {
        double time;
        const PlacedObject* object;
    };

    /// The leading joints of the selected character, or else the selected object, wherever a skin has them elsewhere.
    std::vector<GhostHandle> handles(const View& view) const;
    std::optional<GhostHandle> handleAt(const Aim& aim) const;

    EditorSession* session_;
    const ViewOptions* options_;
    const OnionSkinner* skins_;
};

} // namespace inbetween
