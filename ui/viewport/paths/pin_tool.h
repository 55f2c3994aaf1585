#pragma once

#include "core/edit/paths/journey.h"
#include "ui/session/editor_session.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Shows where on its path a follower is on each frame, and sets and drags its pins. It does so for the selected
/// followers and for those on the selected paths.
class PinTool : public ViewTool {
public:
    static constexpr std::size_t mostFollowers = 8;

    PinTool(EditorSession& session, const ViewOptions& options) : session_(&session), options_(&options) {}

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;
    bool fillMenu(QMenu& menu, const Aim& aim) override;

private:
    struct Trip {
        Follower follower;
        Journey journey;
    };

    struct HeldPin {
        Follower follower;
        Shared<Rail> rail;
        std::size_t index;
        double time;
    };

    std::vector<Trip> tripsOf(std::span<const ObjectId> objects) const;
    std::optional<HeldPin> pinAt(const Aim& aim) const;
    QString frameName(double time) const;

    EditorSession* session_;
    const ViewOptions* options_;
};

} // namespace inbetween
