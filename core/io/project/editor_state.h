#pragma once

#include "core/document/hierarchy.h"
#include "core/math/types.h"

#include <map>
#include <optional>

namespace inbetween {

/// Where the artist left off. It is no part of the work: only the editor reads it.
struct EditorState {
    /// The working view, as an orbit about a point.
    struct View {
        Vec3 target = Vec3::Zero();
        Quat rotation = Quat::Identity();
        float distance = 1;
        bool orthographic = false;
        bool throughCamera = false;
    };

    ClipId clip{};
    ObjectId layer{};
    double time = 0;
    ObjectIds selection{};
    View view{};
    std::pair<double, double> shownTimes{0, 1}; ///< At the two ends of the timeline.
    std::map<std::string, bool> switches{};     ///< By the ids of the editor's commands.
};

/// One line of JSON.
std::string editorStateText(const EditorState& state);

/// Nothing for text that holds no valid state.
std::optional<EditorState> parseEditorState(std::string_view text);

} // namespace inbetween
