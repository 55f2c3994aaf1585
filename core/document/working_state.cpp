#include "core/document/working_state.h"

#include <algorithm>

namespace inbetween {

namespace {

/// "Ball", "Box" and 3 more.
std::string listOf(const Document& document, const std::set<ObjectId>& objects) {
    constexpr std::size_t mostNamed = 3;
    std::string names;
    std::size_t named = 0;
    for (auto id = objects.begin(); id != objects.end() && named < mostNamed; ++id) {
        const Object* object = document.objects.find(*id);
        names += (named++ == 0 ? "" : ", ") + inQuotes(object ? object->name : "");
    }
    return objects.size() > named ? translate("%1 and %2 more", names, objects.size() - named) : names;
}

std::set<ObjectId> objectsWithMutedKeys(const Clip& clip) {
    std::set<ObjectId> muted;
    for (const ObjectId layer : clip.layerIds()) {
        for (const auto& [id, tracks] : clip.layer(layer).tracks) {
            if (std::ranges::any_of(tracks, [](const auto& entry) { return entry.second->muted; })) {
                muted.insert(id);
            }
        }
    }
    return muted;
}

} // namespace

Document withKeysAlone(Document document) {
    document.overrides = {};
    std::ranges::for_each(document.clips, [](Clip& clip) {
        clip.solo.clear();
        clip.soloLayer = {};
    });
    return document;
}

void editKeysAlone(Document& document, const std::function<void()>& edit) {
    const Document before = std::exchange(document, withKeysAlone(document));
    edit();
    document.overrides = before.overrides;
    for (Clip& clip : document.clips) {
        const Clip* earlier = before.findClip(clip.id);
        clip.solo = earlier ? earlier->solo : clip.solo;
        clip.soloLayer = earlier && clip.layers.contains(earlier->soloLayer) ? earlier->soloLayer : ObjectId();
    }
}

Warnings describeSetAside(const Document& document, std::span<const ClipId> clips) {
    Warnings notes;
    if (const Overrides& overrides = document.overrides; std::ranges::count(clips, overrides.clip) > 0) {
        std::set<ObjectId> changed;
        std::ranges::for_each(overrides.values, [&](const auto& entry) { changed.insert(entry.first.object); });
        notes.push_back(translate("Set aside: changes to %1 at frame %2 that are not keyed.", listOf(document, changed),
                                  document.rate.nearestFrame(overrides.time)));
    }
    for (const Clip& clip : document.clips) {
        if (std::ranges::none_of(clips, [&](ClipId whole) { return document.clipPlays(whole, clip.id); })) {
            continue;
        }
        std::set<ObjectId> starred;
        std::ranges::for_each(clip.solo, [&](const Channel& channel) { starred.insert(channel.object); });
        if (clip.soloLayer) {
            starred.insert(clip.soloLayer);
        }
        if (!starred.empty()) {
            warnOnce(notes, translate("Set aside: the solo on %1 in %2, so that all keys play.",
                                      listOf(document, starred), inQuotes(clip.name)));
        }
        if (const std::set<ObjectId> muted = objectsWithMutedKeys(clip); !muted.empty()) {
            warnOnce(notes, translate("The muted keys of %1 in %2 do not play.", listOf(document, muted),
                                      inQuotes(clip.name)));
        }
    }
    return notes;
}

} // namespace inbetween
