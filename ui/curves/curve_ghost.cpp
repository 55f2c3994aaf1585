#include "ui/curves/curve_ghost.h"

#include "core/commands/curves.h"

namespace inbetween {

CurveGhost::CurveGhost(EditorSession& session) : session_(&session) {
    session.watch(this, Change::File | Change::Clip | Change::Layer, [this] {
        before_ = latest_ = session_->layer();
        pinned_ = false;
    });
    session.watch(this, Change::History, [this] {
        if (latest_ != session_->layer()) {
            before_ = pinned_ ? before_ : latest_;
            latest_ = session_->layer();
        }
    });
}

const Layer& CurveGhost::keys() const {
    return !pinned_ && latest_ != session_->layer() ? latest_ : before_;
}

void CurveGhost::setPinned(bool pinned) {
    pinned_ = pinned;
    before_ = pinned ? latest_ : before_;
}

void CurveGhost::swap(const std::vector<Channel>& channels) {
    session_->run(
        RestoreCurves{before_, channels}, [this, channels, ghosts = before_, replaced = latest_](const Draft&) {
            before_ = ghosts;
            for (const Channel& channel : channels) {
                if (const Track* track = replaced.find(channel); track && track != session_->layer().find(channel)) {
                    before_.set(channel, *track);
                }
            }
        });
}

} // namespace inbetween
