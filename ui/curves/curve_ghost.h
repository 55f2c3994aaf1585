#pragma once

#include "ui/session/editor_session.h"

namespace inbetween {

/// The keys as they were before the last edit that changed any, or when they were pinned.
class CurveGhost : public QObject {
public:
    explicit CurveGhost(EditorSession& session);

    const Layer& keys() const;
    bool pinned() const { return pinned_; }
    /// Pinning takes the keys as they are now.
    void setPinned(bool pinned);
    /// Exchanges these channels' keys with their ghosts, as one undo step.
    void swap(const std::vector<Channel>& channels);

private:
    EditorSession* session_;
    Layer before_;
    Layer latest_;
    bool pinned_ = false;
};

} // namespace inbetween
