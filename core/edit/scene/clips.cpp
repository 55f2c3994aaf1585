#include "core/edit/scene/clips.h"

#include "core/base/error.h"
#include "core/edit/checks.h"
#include "core/edit/objects.h"
#include "core/edit/objects/copying.h"
#include "core/evaluate/blending.h"

#include <utility>

namespace inbetween {
namespace {

std::set<std::string> clipNames(const Document& document) {
    std::set<std::string> names;
    for (const Clip& clip : document.clips) {
        names.insert(clip.name);
    }
    return names;
}

} // namespace

ClipId addClip(Document& document, ClipId like) {
    return document.add(
        Clip{.name = uniqueName(clipNames(document), translate("Clip")), .range = document.clip(like).range});
}

ClipId duplicateClip(Document& document, ClipId clip) {
    Clip copy = document.clip(clip);
    copy.name = uniqueName(clipNames(document), copy.name);
    for (const auto& [original, keys] : std::exchange(copy.layers, {})) {
        const ObjectId id = document.add(Object(document.object(original)));
        Layer& layer = copy.layers[id] = keys;
        if (const Tracks* own = keys.tracks.find(original)) {
            layer.tracks.set(id, tracksFor(id, *own));
            layer.tracks.erase(original);
        }
    }
    return document.add(std::move(copy));
}

void renameClip(Document& document, ClipId clip, const std::string& name) {
    checkName(name);
    if (name != document.clip(clip).name && clipNames(document).contains(name)) {
        throw Error("Another clip is called %1.", inQuotes(name));
    }
    document.clip(clip).name = name;
}

void deleteClip(Document& document, ClipId clip) {
    if (document.clips.size() == 1) {
        throw Error("A project needs one clip.");
    }
    for (const Clip& other : document.clips) {
        if (other.id != clip && document.clipPlays(other.id, clip)) {
            throw Error("The clip %1 plays this one. Remove it there first.", inQuotes(other.name));
        }
    }
    for (const auto& [layer, keys] : document.clip(clip).layers) {
        document.objects.erase(layer);
    }
    if (document.overrides.clip == clip) {
        document.overrides = {};
    }
    std::erase_if(document.clips, [clip](const Clip& own) { return own.id == clip; });
    clearDanglingReferences(document);
}

ObjectId addLayer(Document& document, ClipId clip, LayerMode mode) {
    Object object{mode == LayerMode::Additive ? translate("Additive") : translate("Override"), ObjectKind::Layer};
    object.add(LayerSettings{mode});
    const ObjectId id = addObject(document, std::move(object));
    document.clip(clip).layers[id] = {};
    return id;
}

void deleteLayer(Document& document, ClipId clip, ObjectId layer) {
    if (document.clip(clip).layers.erase(layer) > 0) {
        document.objects.erase(layer);
        document.overrides = {}; // They may lie on channels that only this layer keyed.
        clearDanglingReferences(document);
    }
}

void appendStrip(Document& document, ClipId clip, ClipId played) {
    Clip& own = document.clip(clip);
    if (document.clipPlays(played, clip)) {
        throw Error("That would make a loop: %1 playing %2 playing %3.", inQuotes(own.name),
                    inQuotes(document.clip(played).name), inQuotes(own.name));
    }
    const Rate& rate = document.rate;
    Strip strip{played, rate.timeOf(own.range.first)};
    const double duration = loopDuration(document, strip);
    if (!own.strips.empty()) {
        const Strip& last = own.strips.back();
        strip.start = rate.snapped(last.end - std::min({0.25, duration / 3, (last.end - last.start) / 3}));
    }
    strip.end = strip.start + duration;
    const int last = rate.nearestFrame(strip.end);
    own.range.last = own.isAnimated() ? std::max(own.range.last, last) : last;
    own.strips.push_back(strip);
}

void setStrip(Document& document, ClipId clip, std::size_t index, std::optional<Strip> strip) {
    std::vector<Strip>& strips = document.clip(clip).strips;
    if (strip) {
        strip->end = std::max(strip->end, strip->start + document.rate.timeOf(1));
        strips.at(index) = *strip;
        std::ranges::stable_sort(strips, {}, &Strip::start);
    } else {
        strips.erase(strips.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

void loopStrip(Document& document, ClipId clip, std::size_t index) {
    Clip& own = document.clip(clip);
    const double loop = loopDuration(document, own.strips.at(index));
    for (std::size_t later = index; later < own.strips.size(); ++later) {
        own.strips[later].start += later > index ? loop : 0;
        own.strips[later].end += loop;
        own.range.last = std::max(own.range.last, document.rate.nearestFrame(own.strips[later].end));
    }
}

void addMarker(Document& document, ClipId clip, Marker marker) {
    removeMarker(document, clip, marker.time);
    std::vector<Marker>& markers = document.clip(clip).markers;
    const auto place = std::ranges::upper_bound(markers, marker.time, {}, &Marker::time);
    markers.insert(place, std::move(marker));
}

void removeMarker(Document& document, ClipId clip, double time) {
    std::erase_if(document.clip(clip).markers,
                  [time](const Marker& own) { return std::abs(own.time - time) < sameTime; });
}

} // namespace inbetween
