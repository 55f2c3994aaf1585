#include "ui/curves/curve_ghost.h"

#include "core/edit/values.h"

namespace inbetween {

CurveGhost::CurveGhost(Session& session) : session_(&session) {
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

void CurveGhost::swap(std::span<const Channel> channels) {
    Layer swapped = before_;
    const bool done = session_->edit("Swap with the ghost", [&](Draft& draft) {
        for (const Channel& channel : channels) {
            const Track* ghost = before_.find(channel);
            const Track* now = latest_.find(channel);
            if (ghost && now && !now->locked && ghost->curves != now->curves) {
                swapped.set(channel, *now);
                Track track = *now;
                track.curves = ghost->curves;
                setTrack(draft.document, draft.context, channel, std::move(track));
            }
        }
        if (swapped == before_) {
            throw Error("These curves are the same as their ghosts.");
        }
    });
    before_ = done ? swapped : before_;
}

} // namespace inbetween
