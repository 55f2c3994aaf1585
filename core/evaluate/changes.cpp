#include "core/evaluate/changes.h"

namespace inbetween {

std::optional<std::unordered_set<ObjectId>> changedObjects(const Document& then, const Document& now, ClipId clip) {
    const Clip* earlier = then.findClip(clip);
    const Clip& own = now.clip(clip);
    if (!earlier || earlier->strips != own.strips || earlier->solo != own.solo ||
        earlier->layerIds() != own.layerIds() || earlier->soloLayer != own.soloLayer ||
        earlier->fits.byPerformer != own.fits.byPerformer) {
        return std::nullopt;
    }
    for (const Clip& other : now.clips) {
        if (other.id != clip && now.clipPlays(clip, other.id) &&
            (!then.findClip(other.id) || other != then.clip(other.id) ||
             other.fits.byPerformer != then.clip(other.id).fits.byPerformer)) {
            return std::nullopt;
        }
    }
    std::unordered_set<ObjectId> changed;
    const auto note = [&](ObjectId id, const auto*, const auto*) { changed.insert(id); };
    now.objects.forEachChangeSince(then.objects, note);
    for (const ObjectId layer : own.layerIds()) {
        own.layer(layer).tracks.forEachChangeSince(earlier->layer(layer).tracks, note);
    }
    // A layer's settings act on all that it keys.
    for (const Clip& played : now.clips) {
        for (const auto& [layer, keys] : played.layers) {
            if (changed.contains(layer) && now.clipPlays(clip, played.id)) {
                for (const auto& [id, tracks] : keys.tracks) {
                    changed.insert(id);
                }
            }
        }
    }
    return changed;
}

} // namespace inbetween
