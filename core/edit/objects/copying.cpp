#include "core/edit/objects/copying.h"

#include "core/edit/links/links.h"
#include "core/edit/objects.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/scene/stage.h"
#include "core/features/scene/material.h"

namespace inbetween {
namespace {

void copyTracks(const Clip& from, Clip& to, const IdTable& table, std::span<const ObjectId> objects) {
    for (const ObjectId layer : from.layerIds()) {
        Layer& copies = layer ? to.layers[table(layer)] : to.base;
        for (const ObjectId id : objects) {
            if (const Tracks* tracks = from.layer(layer).tracks.find(id)) {
                copies.tracks.set(table(id), table(*tracks));
            }
        }
    }
}

/// Gives the objects new ids, which are added to the table. The topmost get names that are not taken, and those under
/// them keep theirs. The copy of a link is another link. One whose root stays behind gives plain objects.
void copyObjects(const Document& from, Document& to, IdTable& table, std::span<const ObjectId> objects) {
    const std::set<std::string> existing = objectNames(to);
    std::set<std::string> taken = existing;
    taken.merge(objectNames(from));
    const std::set<ObjectId> copied(objects.begin(), objects.end());
    for (const ObjectId id : objects) {
        table.objects[id] = ObjectId{to.nextId++};
    }
    for (const ObjectId id : objects) {
        Object copy = table(id, from.object(id));
        if (isSpatial(copy.kind) && !copied.contains(from.object(id).parent) && existing.contains(copy.name)) {
            copy.name = *taken.insert(uniqueName(taken, copy.name)).first;
        }
        to.objects.set(table(id), std::move(copy));
    }
    for (const auto& [root, link] : from.links) {
        if (copied.contains(root)) {
            copyLink(from, root, to, table);
        }
    }
}

/// Whether a material or a layer was copied from this very document and has not changed since.
bool holdsSame(const Document& document, ObjectId id, const Object& object) {
    const Object* own = document.objects.find(id);
    return !isSpatial(object.kind) && own && own->kind == object.kind &&
           own->features.front().settings == object.features.front().settings;
}

/// Gives a clip another's sounds and its performers' strips; and its other strips and markers, where it has none.
void joinTimelines(const Clip& source, Document& document, ClipId id, const IdTable& table) {
    Clip& clip = document.clip(id);
    clip.isFromFbx = clip.isFromFbx || source.isFromFbx;
    const bool hasOwn = std::ranges::count(clip.strips, ObjectId(), &Strip::performer) > 0;
    for (const Strip& strip : source.strips) {
        if ((strip.performer || strip.trigger || !hasOwn) && !document.clipPlays(table(strip.clip), id)) {
            clip.strips.push_back(table(strip));
        }
    }
    std::ranges::stable_sort(clip.strips, {}, &Strip::start);
    for (const Marker& marker : clip.markers.empty() ? source.markers : std::vector<Marker>()) {
        clip.markers.push_back(
            {marker.time, marker.name, table.objects.contains(marker.camera) ? table(marker.camera) : ObjectId()});
    }
    for (const Sound& sound : source.sounds) {
        if (std::ranges::none_of(clip.sounds, [&](const Sound& own) {
                return own.start == sound.start && std::ranges::equal(own.file, sound.file);
            })) {
            clip.sounds.push_back(table(sound));
        }
    }
}

void joinSequences(const Document& other, Document& document, const IdTable& table) {
    Sequence& sequence = document.sequence;
    const double start = document.rate.timeOf(sequence.range().count());
    const auto frame = [&](int own) { return document.rate.nearestFrame(other.rate.timeOf(own)); };
    for (const auto& [name, clip, camera, range] : other.sequence.shots) {
        sequence.shots.push_back({name, table(clip), table(camera), {frame(range.first), frame(range.last)}});
    }
    std::ranges::for_each(other.sequence.sounds,
                          [&](const Sound& sound) { sequence.sounds.emplace_back(sound).start += start; });
}

Clip& clipFor(Document& document, const Clip& source, const Rate& sourceRate) {
    const auto same = std::ranges::find(document.clips, source.name, &Clip::name);
    if (same != document.clips.end()) {
        return *same;
    }
    const auto frame = [&](int own) { return document.rate.nearestFrame(sourceRate.timeOf(own)); };
    return document.clip(
        document.add(Clip{.name = source.name, .range = {frame(source.range.first), frame(source.range.last)}}));
}

} // namespace

ObjectIds duplicateObjects(Document& document, std::span<const ObjectId> objects) {
    const Document before = document;
    ObjectIds all = withDescendants(before, objects);
    IdTable table;
    copyObjects(before, document, table, all);
    for (const auto& [id, copy] : table.objects) {
        if (before.objects.find(id) && before.object(id).kind == ObjectKind::Material) { // Of a link.
            all.push_back(id);
        }
    }
    for (const Clip& clip : before.clips) {
        if (table.clips.contains(clip.id)) {
            continue;
        }
        Clip& own = document.clip(clip.id);
        copyTracks(clip, own, table, all);
        for (const Strip& strip : clip.strips) {
            if (table.objects.contains(strip.performer)) {
                own.strips.push_back(table(strip));
            }
        }
        std::ranges::stable_sort(own.strips, {}, &Strip::start);
    }
    for (const auto& [channel, numbers] : before.overrides.values) {
        document.overrides.values[table(channel)] = numbers;
    }
    return table(topmost(before, objects));
}

Document extractObjects(const Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    ObjectIds waiting = withDescendants(document, objects);
    std::set<ObjectId> kept{Document::scene};
    while (!waiting.empty()) {
        const ObjectId id = waiting.back();
        waiting.pop_back();
        if (document.objects.find(id) && kept.insert(id).second) {
            std::ranges::copy(referencesOf(document.object(id)), std::back_inserter(waiting));
            if (const auto link = document.links.find(id); link != document.links.end()) {
                for (const auto& [member, given] : link->second.given->objects) {
                    waiting.push_back(member);
                }
            }
        }
    }
    Document part = document;
    part.sequence = {};
    std::erase_if(part.links, [&](const auto& entry) { return !kept.contains(entry.first); });
    for (const ObjectId id : kept) {
        if (!kept.contains(document.object(id).parent)) {
            setParent(part, context, std::array{id}, {}, Reparenting::RideAlong);
        }
    }
    for (const auto& [id, object] : document.objects) {
        if (!kept.contains(id) && object.kind != ObjectKind::Layer) {
            forgetAnimation(part, id);
            part.objects.erase(id);
        }
    }
    for (Clip& clip : part.clips) {
        if (!part.linkOf(clip.id)) {
            clip = {clip.id, clip.name, clip.range, clip.base, clip.layers, clip.strips};
            std::erase_if(clip.strips,
                          [&](const Strip& strip) { return !strip.performer || !kept.contains(strip.performer); });
        }
    }
    return part;
}

Merged merge(Document& document, const Document& other) {
    const bool wasBare = isBareStage(document);
    const bool wasEmpty = wasBare && document.objects.size() == 1;
    IdTable table;
    ObjectIds incoming;
    for (const auto& [id, object] : other.objects) {
        for (const ObjectId named : referencesOf(object)) {
            if (!other.objects.find(named)) {
                table.objects[named] = {};
            }
        }
        if (id != Document::scene && (other.linkOf(id) || !holdsSame(document, id, object))) {
            incoming.push_back(id);
        }
    }
    const bool takesTiming = wasEmpty || (wasBare && std::ranges::any_of(other.clips, &Clip::isAnimated));
    if (takesTiming) {
        document.rate = other.rate;
        document.clips.clear();
    }
    copyObjects(other, document, table, incoming);
    if (wasEmpty) {
        document.objects.set(Document::scene, table(Document::scene, other.object(Document::scene)));
        incoming.push_back(Document::scene);
    }
    Merged merged{table(childrenByParent(other)[ObjectId()])};
    std::vector<const Clip*> joined;
    for (const Clip& source : other.clips) {
        const auto plays = [&](const Clip& whole) {
            return whole.id != source.id && other.clipPlays(whole.id, source.id);
        };
        if (!table.clips.contains(source.id) &&
            (takesTiming || source.isAnimated() || !source.sounds.empty() || !source.markers.empty() ||
             std::ranges::any_of(other.clips, plays) ||
             std::ranges::count(other.sequence.shots, source.id, &SequenceShot::clip) > 0)) {
            Clip& clip = clipFor(document, source, other.rate);
            copyTracks(source, clip, table, incoming);
            merged.clips.push_back(table.clips[source.id] = clip.id);
            joined.push_back(&source);
        }
    }
    std::ranges::stable_partition(document.clips, [&](const Clip& clip) { return !document.linkOf(clip.id); });
    std::ranges::for_each(joined,
                          [&](const Clip* source) { joinTimelines(*source, document, table(source->id), table); });
    joinSequences(other, document, table);
    return merged;
}

} // namespace inbetween
