#include "core/edit/scene/clips.h"

#include "core/base/error.h"
#include "core/edit/checks.h"
#include "core/edit/objects.h"
#include "core/edit/objects/id_table.h"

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
    return document.add(Clip{.name = uniqueName(clipNames(document), "Clip"), .range = document.clip(like).range});
}

ClipId duplicateClip(Document& document, ClipId clip) {
    Clip copy = document.clip(clip);
    copy.name = uniqueName(clipNames(document), copy.name);
    IdTable table;
    for (const auto& [original, keys] : copy.layers) {
        table.objects[original] = document.add(Object(document.object(original)));
    }
    copy = table(std::move(copy));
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
    if (std::ranges::all_of(document.clips,
                            [&](const Clip& own) { return own.id == clip || document.linkOf(own.id); })) {
        throw Error("A project needs one clip.");
    }
    if (const ObjectId link = document.linkOf(clip)) {
        throw Error("It comes from the link %1. Delete it in that link's source.",
                    inQuotes(document.object(link).name));
    }
    for (const SequenceShot& shot : document.sequence.shots) {
        if (shot.clip == clip) {
            throw Error("The shot %1 shows this clip. Remove it from the sequence first.", inQuotes(shot.name));
        }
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
