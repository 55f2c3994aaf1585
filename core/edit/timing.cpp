#include "core/edit/timing.h"

#include <utility>

namespace inbetween {
namespace {

void stretchTimes(Layer& layer, double factor) {
    for (const auto& [object, tracks] : Layer(layer).tracks) {
        for (const auto& [channel, original] : tracks) {
            Track track = *original;
            for (Curve& curve : track.curves) {
                for (Key& key : curve.keys) {
                    key.time *= factor;
                    key.in.slope = static_cast<float>(key.in.slope / factor);
                    key.out.slope = static_cast<float>(key.out.slope / factor);
                }
            }
            layer.set(channel, std::move(track));
        }
    }
}

} // namespace

void setRate(Document& document, const Rate& rate, Keep keep) {
    const Rate before = std::exchange(document.rate, rate);
    if (before == rate) {
        return;
    }
    const double stretch = before.fps() / rate.fps();
    for (Clip& clip : document.clips) {
        if (keep == Keep::Frames) {
            stretchTimes(clip.base, stretch);
        } else {
            clip.range = {rate.nearestFrame(before.timeOf(clip.range.first)),
                          rate.nearestFrame(before.timeOf(clip.range.last))};
        }
    }
    document.overrides.time *= keep == Keep::Frames ? stretch : 1;
}

void setRange(Document& document, ClipId clip, FrameRange range) {
    FrameRange& own = document.clip(clip).range;
    range.first = std::clamp(range.first, -FrameRange::limit, FrameRange::limit);
    range.last = std::clamp(range.last, -FrameRange::limit, FrameRange::limit);
    if (range.first > range.last) {
        range = range.first == own.first ? FrameRange{range.last, range.last} : FrameRange{range.first, range.first};
    }
    own = range;
}

} // namespace inbetween
