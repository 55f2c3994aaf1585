#pragma once

#include "core/evaluate/evaluator.h"
#include "ui/session/editor_session.h"
#include "ui/viewport/view/view.h"
#include "ui/viewport/view/view_options.h"

#include <unordered_set>

namespace inbetween {

/// Adds, in one faint colour, those of another frame's objects that pass a test and differ from the drawing's own.
void addGhosts(Drawing& drawing, const Frame& frame, const ViewOptions& options, const View& view, const Vec4& ink,
               const std::function<bool(const PlacedObject&)>& isWanted);

/// The selection, or all that moves, as it is at times around the playhead: red before it, and green after.
class OnionSkinner {
public:
    explicit OnionSkinner(const EditorSession& session) : session_(&session) {}

    /// What it adds lasts until it is next called.
    void draw(Drawing& drawing, const ViewOptions& options, const View& view);
    /// Those that were last drawn, by their times.
    const std::map<double, Frame>& frames() const { return frames_; }

private:
    /// The selection with what lies under it, and the meshes that those deform.
    std::unordered_set<ObjectId> subjects() const;
    /// Nearest first.
    std::vector<double> times(const ViewOptions& options, const std::unordered_set<ObjectId>& objects,
                              bool after) const;

    const EditorSession* session_;
    Evaluator evaluator_;
    std::pair<Document, Request> source_;
    std::map<double, Frame> frames_; ///< Kept, since each step of the playhead shows most of them again.
};

} // namespace inbetween
