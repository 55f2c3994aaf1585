#include "core/evaluate/changes.h"

namespace inbetween {

std::optional<std::unordered_set<ObjectId>> changedObjects(const Document& then, const Document& now, ClipId clip) {
    const Clip* earlier = then.findClip(clip);
    const Clip& own = now.clip(clip);
    if (!earlier || earlier->strips != own.strips || earlier->solo != own.solo ||
        earlier->layerIds() != own.layerIds()) {
        return std::nullopt;
    }
    for (const Clip& other : now.clips) {
        if (other.id != clip && now.clipPlays(clip, other.id) &&
            (!then.findClip(other.id) || other != then.clip(other.id))) {
            return std::nullopt;
        }
    }
    std::unordered_set<ObjectId> changed;
    const auto note = [&](ObjectId id, const auto*, const auto*) { changed.insert(id); };
    now.objects.forEachChangeSince(then.objects, note);
    for (const ObjectId layer : own.layerIds()) {
        own.layer(layer).tracks.forEachChangeSince(earlier->layer(layer).tracks, note);
    }
    return changed;
}

} // namespace inbetween
