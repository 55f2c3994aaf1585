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

void CurveGhost::swap(std::vector<Channel> channels) {
    const auto swapped = std::make_shared<Layer>();
    const Edit edit = [swapped, ghosts = before_, channels = std::move(channels)](Draft& draft) {
        const Layer latest = layerOf(draft.document, draft.context);
        *swapped = ghosts;
        for (const Channel& channel : channels) {
            const Track* ghost = ghosts.find(channel);
            const Track* now = latest.find(channel);
            if (ghost && now && !now->locked && ghost->curves != now->curves) {
                swapped->set(channel, *now);
                Track track = *now;
                track.curves = ghost->curves;
                setTrack(draft.document, draft.context, channel, std::move(track));
            }
        }
        if (*swapped == ghosts) {
            throw Error("These curves are the same as their ghosts.");
        }
    };
    session_->run("Swap with the ghost", edit, [this, swapped](const Draft&) { before_ = *swapped; });
}

} // namespace inbetween
