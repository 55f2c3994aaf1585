#include "core/edit/scene/layers.h"

#include "core/base/parallel.h"
#include "core/document/working_state.h"
#include "core/edit/checks.h"
#include "core/edit/keys/fitted_track.h"
#include "core/edit/objects.h"
#include "core/edit/objects/id_table.h"
#include "core/evaluate/blending.h"

namespace inbetween {
namespace {

void swapLayers(Document& document, ClipId clip, ObjectId one, ObjectId other) {
    const IdTable table{.objects = {{one, other}, {other, one}}};
    const Object first = document.object(one);
    document.objects.set(one, document.object(other));
    document.objects.set(other, first);
    document.clip(clip) = table(document.clip(clip));
    for (const auto& [channel, numbers] : std::exchange(document.overrides.values, {})) {
        document.overrides.values[table(channel)] = numbers;
    }
    redirectReferences(document, table);
}

/// Throws an Error if merging would drop keys that are only muted.
std::set<Channel> channelsToMerge(const Document& document, const Clip& clip, std::span<const ObjectId> merged,
                                  ObjectId into) {
    std::set<Channel> channels;
    for (const ObjectId layer : merged) {
        for (const auto& [id, tracks] : clip.layer(layer).tracks) {
            for (const auto& [channel, track] : id == layer ? Tracks() : tracks) {
                const Track* below = clip.layer(into).find(channel);
                if (track->muted || (below && below->muted) || !document.findProperty(channel) ||
                    !document.object(layer).find<LayerSettings>()->takes(id)) {
                    throw Error("Some keys of %1 do not play, and would be lost. Let them play, or delete them.",
                                inQuotes(document.object(id).name));
                }
                channels.insert(channel);
            }
        }
    }
    return channels;
}

/// No layer that plays may lie between them and `into`.
void mergeLayers(Document& document, const EditContext& context, std::span<const ObjectId> merged, ObjectId into) {
    const Clip& clip = document.clip(context.clip);
    for (const auto& [layer, keys] : clip.layers) {
        if (document.object(layer).locked && (layer == into || std::ranges::count(merged, layer) > 0)) {
            throw Error("The layer %1 is locked.", inQuotes(document.object(layer).name));
        }
    }
    const std::set<Channel> found = channelsToMerge(document, clip, merged, into);
    const std::vector<Channel> channels(found.begin(), found.end());
    const FrameRange range = animatedRange(document, clip);
    Document shown = withKeysAlone(document);
    std::erase_if(shown.clip(context.clip).layers, [&](const auto& entry) { return entry.first > merged.back(); });
    Document under = shown;
    std::erase_if(under.clip(context.clip).layers, [&](const auto& entry) { return entry.first > into; });
    std::vector<Track> tracks(channels.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(channels.size(), 1, [&](std::size_t index) {
        context.progress.reach(done++, channels.size());
        const Channel& channel = channels[index];
        tracks[index] = fittedTrack(*shown.findProperty(channel), shown.rate, range, [&](double time) {
            return numbersForLayer(under, {context.clip, time}, into, channel,
                                   playedNumbers(shown, {context.clip, time}, channel));
        });
    });
    for (std::size_t index = 0; index < channels.size(); ++index) {
        document.clip(context.clip).layer(into).set(channels[index], std::move(tracks[index]));
    }
    std::ranges::for_each(merged, [&](ObjectId layer) { deleteLayer(document, context.clip, layer); });
}

} // namespace

ObjectId addLayer(Document& document, ClipId clip, LayerMode mode) {
    Object object{mode == LayerMode::Additive ? "Additive" : "Override", ObjectKind::Layer};
    object.add(LayerSettings{mode});
    const ObjectId id = addObject(document, std::move(object));
    document.clip(clip).layers[id] = {};
    return id;
}

void deleteLayer(Document& document, ClipId clip, ObjectId layer) {
    Clip& own = document.clip(clip);
    if (own.layers.erase(layer) > 0) {
        own.soloLayer = own.soloLayer == layer ? ObjectId() : own.soloLayer;
        document.objects.erase(layer);
        document.overrides = {}; // They may lie on channels that only this layer keyed.
        clearDanglingReferences(document);
    }
}

ObjectId moveLayer(Document& document, ClipId clip, ObjectId layer, int places) {
    const ObjectIds layers = document.clip(clip).layerIds();
    std::ptrdiff_t place = std::ranges::find(layers, layer) - layers.begin();
    for (const std::ptrdiff_t last = std::clamp<std::ptrdiff_t>(place + places, 1, std::ssize(layers) - 1);
         place != last;) {
        const std::ptrdiff_t next = place + (last > place ? 1 : -1);
        swapLayers(document, clip, layers[std::exchange(place, next)], layers[next]);
    }
    return layers[place];
}

ObjectId mergeLayerDown(Document& document, const EditContext& context) {
    const ObjectIds layers = document.clip(context.clip).layerIds();
    const ObjectId below = *std::prev(std::ranges::find(layers, context.layer));
    if (document.object(context.layer).find<LayerSettings>()->muted) {
        throw Error("The layer %1 is muted.", inQuotes(document.object(context.layer).name));
    }
    mergeLayers(document, context, {&context.layer, 1}, below);
    return below;
}

void flattenLayers(Document& document, const EditContext& context) {
    ObjectIds layers = document.clip(context.clip).layerIds();
    std::erase_if(layers, [&](ObjectId id) { return !id || document.object(id).find<LayerSettings>()->muted; });
    if (layers.empty()) {
        throw Error("The clip has no layer that plays.");
    }
    mergeLayers(document, context, layers, {});
}

} // namespace inbetween
