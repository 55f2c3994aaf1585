#include "core/document/strip_fit.h"

#include "core/base/parallel.h"

namespace inbetween {

const StripFit& DeferredFit::get() const {
    std::call_once(once_, [this] {
        isolated([this] { fit_ = make_(); });
        make_ = nullptr; // It holds a whole document.
        isMade_ = true;
    });
    return fit_;
}

StripTrack stripsMoving(const Clip& clip, ObjectId object) {
    StripTrack track;
    ObjectId performer;
    RegionMask region = 0;
    for (const auto& [own, deferred] : clip.fits.byPerformer) {
        const StripFit& fit = deferred->get();
        // A character that hangs from a vehicle follows its own track.
        if (const auto member = fit.members.find(object);
            member != fit.members.end() && (!track.fit || fit.members.size() < track.fit->members.size())) {
            performer = own;
            region = member->second;
            track.fit = &fit;
        }
    }
    for (const Strip& strip : clip.strips) {
        if (strip.trigger) {
            track.triggered.push_back(&strip);
        } else if (strip.performer == performer && (strip.mask == 0 || (strip.mask & region) != 0)) {
            (strip.mask == 0 ? track.whole : track.masked).push_back(&strip);
        }
    }
    if (performer && track.whole.empty()) {
        for (const Strip& strip : clip.strips) {
            if (!strip.performer && strip.mask == 0 && !strip.trigger) {
                track.whole.push_back(&strip);
            }
        }
    }
    return track;
}

} // namespace inbetween
