#include "core/edit/keys/timing.h"

#include "core/animation/curve_tools.h"
#include "core/edit/keys/keys.h"
#include "core/edit/links/link_records.h"
#include "core/edit/links/links.h"
#include "core/edit/values.h"
#include "core/features/constraints/follow_path.h"
#include "core/features/footage/plate.h"

#include <utility>

namespace inbetween {
namespace {

void stretchTimes(Layer& layer, double factor) {
    for (const auto& [object, tracks] : Layer(layer).tracks) {
        for (const auto& [channel, original] : tracks) {
            Track track = *original;
            std::ranges::for_each(track.curves,
                                  [factor](Curve& curve) { curve = stretched(std::move(curve), factor); });
            layer.set(channel, std::move(track));
        }
    }
}

void stretchTimes(Clip& clip, double factor) {
    for (const ObjectId layer : clip.layerIds()) {
        stretchTimes(clip.layer(layer), factor);
    }
    for (Strip& strip : clip.strips) {
        strip.start *= factor;
        strip.end *= factor;
        strip.offset *= factor;
        strip.trim *= factor;
        strip.fade *= factor;
        strip.warp = strip.warp ? Shared(rescaled(stretched(*strip.warp, factor), factor)) : strip.warp;
    }
    for (Marker& marker : clip.markers) {
        marker.time *= factor;
    }
    for (Sound& sound : clip.sounds) {
        sound.start *= factor;
    }
}

/// Those that features hold: the pins of followers, and the plates that cameras were tracked by.
void stretchFeatures(Document& document, double factor) {
    for (const auto& [id, object] : Document(document).objects) {
        for (const Feature& feature : object.features) {
            if (const auto* follow = feature.settings.as<FollowPath>()) {
                Pins pins = follow->pins;
                std::ranges::for_each(pins, [&](Pin& pin) { pin.time *= factor; });
                setStored(document, {id, feature.id, "pins"}, pins);
            } else if (const auto* plate = feature.settings.as<Plate>()) {
                setStored(document, {id, feature.id, "start"}, static_cast<float>(plate->start * factor));
                setStored(document, {id, feature.id, "speed"}, static_cast<float>(plate->speed / factor));
            }
        }
    }
}

} // namespace

void ripple(Document& document, const EditContext& context, const KeySelection& curves, double seconds, bool markers) {
    const auto shift = [&, retiming = Retiming{.shift = seconds, .snap = document.rate}](auto& items) {
        const double from = context.time + sameTime;
        std::erase_if(items, [&](const auto& item) { return item.time > from && item.time + seconds <= from; });
        for (auto& item : items) {
            item.time = item.time > from ? retiming(item.time) : item.time;
        }
    };
    changeTracks(document, context, curves, [&](const Channel&, Track& track, ChosenTimes&) {
        for (Curve& curve : track.curves) {
            shift(curve.keys.edit());
        }
    });
    if (markers) {
        shift(document.clip(context.clip).markers);
    }
}

void movePlate(Document& document, const Channel& start, float seconds) {
    const Plate plate = *document.findFeature(start)->settings.as<Plate>();
    const double moved = document.rate.snapped(seconds);
    const double shift = moved - document.rate.snapped(plate.start);
    setStored(document, start, static_cast<float>(moved));
    for (Clip& clip : document.clips) {
        const Tracks* keyed = clip.base.tracks.find(start.object);
        for (const auto& [channel, original] : keyed ? Tracks(*keyed) : Tracks()) {
            Track track = *original;
            for (Curve& curve : track.curves) {
                std::ranges::for_each(curve.keys.edit(), [shift](Key& key) { key.time += shift; });
            }
            refreshTrack(track);
            clip.base.set(channel, std::move(track));
        }
        for (Sound& sound : clip.sounds) {
            sound.start += plate.footage && sound.name == plate.footage->name ? shift : 0;
        }
    }
}

void setRate(Document& document, const Rate& rate, KeptTiming keep) {
    const Rate before = std::exchange(document.rate, rate);
    if (before == rate) {
        return;
    }
    const double stretch = before.fps() / rate.fps();
    const auto keepSeconds = [&](FrameRange& range) {
        range = {rate.nearestFrame(before.timeOf(range.first)), rate.nearestFrame(before.timeOf(range.last))};
    };
    for (Clip& clip : document.clips) {
        if (keep == KeptTiming::Frames) {
            stretchTimes(clip, stretch);
        } else if (!isAsLinked(document, clip)) {
            keepSeconds(clip.range);
        }
    }
    if (keep == KeptTiming::Seconds) {
        std::ranges::for_each(document.sequence.shots, keepSeconds, &SequenceShot::range);
    } else {
        document.overrides.time *= stretch;
        stretchFeatures(document, stretch);
        std::ranges::for_each(document.sequence.sounds, [stretch](Sound& sound) { sound.start *= stretch; });
    }
    std::ranges::for_each(std::map(document.links),
                          [&](const auto& entry) { relink(document, entry.first, entry.second.source); });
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

void setRangeEnd(Document& document, ClipId clip, int FrameRange::* end, int frame) {
    FrameRange range = document.clip(clip).range;
    range.*end = frame;
    setRange(document, clip, range);
}

} // namespace inbetween
