#include "core/edit/keys/key_copying.h"

#include "core/base/error.h"
#include "core/edit/keys/keys.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/values.h"

namespace inbetween {
namespace {

std::vector<Key> shiftedKeys(std::vector<Key> keys, double shift, const Rate& rate) {
    for (Key& key : keys) {
        key.time = Retiming{.shift = shift, .snap = rate}(key.time);
    }
    return keys;
}

Track onlyChosen(Track track, const ChosenTimes& times) {
    const ChosenTimes byCurve = timesByCurve(track, times);
    for (std::size_t component = 0; component < track.curves.size(); ++component) {
        std::erase_if(track.curves[component].keys.edit(),
                      [&](const Key& key) { return !isChosen(byCurve[component], key.time); });
    }
    return track;
}

/// Returns the times of the added keys.
ChosenTimes addKeys(Track& track, const Track& more, double shift, const Rate& rate) {
    ChosenTimes times;
    for (int component = 0; component < std::ssize(track.curves); ++component) {
        const std::vector<Key> keys = shiftedKeys(more.curves[component].keys.copy(), shift, rate);
        mergeKeys(track.curves[component].keys, keys);
        if (component < track.shownComponents()) {
            std::ranges::transform(keys, std::back_inserter(times[component]), &Key::time);
        }
    }
    return times;
}

ObjectIds inOutlinerOrder(const Document& document, std::span<const ObjectId> objects) {
    ObjectIds ordered = hierarchyOrder(document);
    const std::set<ObjectId> wanted(objects.begin(), objects.end());
    std::erase_if(ordered, [&](ObjectId id) { return !wanted.contains(id); });
    return ordered;
}

std::vector<std::pair<ObjectId, ObjectId>> pastePairs(const Document& document, const CopiedKeys& copied,
                                                      std::span<const ObjectId> targets) {
    const ObjectIds sources = inOutlinerOrder(copied.source, copied.objects);
    const ObjectIds chosen = inOutlinerOrder(document, targets);
    std::vector<std::pair<ObjectId, ObjectId>> pairs;
    // The timeline lists what lies under the selection too, so the keys of a whole character are still its own.
    const auto isOwn = [&](ObjectId target) {
        return std::ranges::any_of(sources, [&](ObjectId source) {
            return source == target ||
                   (sources.size() > 1 && document.objects.find(source) && isWithin(document, source, target));
        });
    };
    const bool toOwn = sources.empty() || std::ranges::all_of(chosen, isOwn);
    if (toOwn) {
        for (const ObjectId id : copied.objects) {
            if (document.objects.find(id)) {
                pairs.emplace_back(id, id);
            }
        }
    } else if (sources.size() == 1 || sources.size() == chosen.size()) {
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            pairs.emplace_back(sources[index % sources.size()], chosen[index]);
        }
    } else {
        throw Error("The keys are from %1 objects. Select as many to paste onto.", sources.size());
    }
    return pairs;
}

} // namespace

std::optional<Channel> counterpart(const Document& document, ObjectId target, const Schema& schema, Channel channel) {
    const Object& object = document.object(target);
    const auto alike = [&](const Feature& feature) { return &feature.settings.schema() == &schema; };
    const auto first = std::ranges::find_if(object.features, alike);
    if (first == object.features.end()) {
        return std::nullopt;
    }
    const Feature* same = object.feature(channel.feature);
    channel.object = target;
    channel.feature = same && alike(*same) ? same->id : first->id;
    return channel;
}

CopiedKeys copyKeys(const Document& document, const EditContext& context, const KeySelection& selection) {
    CopiedKeys copied{document, {}, timeSpan(selection).value_or(std::pair(0.0, 0.0)).first};
    Clip clip{context.clip};
    for (const auto& [channel, times] : selection) {
        if (const Track* track = layerOf(document, context).find(channel)) {
            clip.base.set(channel, onlyChosen(*track, times.copy()));
        }
    }
    for (const auto& [object, tracks] : clip.base.tracks) {
        copied.objects.push_back(object);
    }
    copied.source.clips = {std::move(clip)};
    copied.source.overrides = {};
    copied.source.sequence = {};
    return copied;
}

KeySelection pasteKeys(Document& document, const EditContext& context, const CopiedKeys& copied,
                       std::span<const ObjectId> targets) {
    KeySelection pasted;
    for (const auto& [from, to] : pastePairs(document, copied, targets)) {
        Document source = copied.source;
        const auto* transform = document.object(to).find<Transform>();
        if (transform && source.object(from).find<Transform>()) {
            setRotationMode(source, from, transform->rotationMode);
        }
        for (const auto& [own, keys] : *source.clips.front().base.tracks.find(from)) {
            const std::optional<Channel> channel =
                counterpart(document, to, source.findFeature(own)->settings.schema(), own);
            const Track* existing = channel ? layerOf(document, context).find(*channel) : nullptr;
            if (!channel || (existing && existing->locked)) {
                continue;
            }
            Track track =
                existing ? *existing : Track{.curves = std::vector<Curve>(keys->curves.size()), .blend = keys->blend};
            pasted[*channel] = addKeys(track, *keys, context.time - copied.firstTime, document.rate);
            refreshTrack(track);
            setTrack(document, context, *channel, std::move(track));
        }
    }
    if (pasted.empty()) {
        throw Error("The selection has nothing unlocked that the copied keys fit.");
    }
    return pasted;
}

KeySelection duplicateKeys(Document& document, const EditContext& context, const KeySelection& selection,
                           double shift) {
    return changeTracks(document, context, selection, [&](const Channel&, Track& track, ChosenTimes& times) {
        times = addKeys(track, onlyChosen(track, times), shift, document.rate);
    });
}

} // namespace inbetween
