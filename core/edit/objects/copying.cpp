#include "core/edit/objects/copying.h"

#include "core/edit/objects.h"
#include "core/edit/objects/parenting.h"
#include "core/features/scene/material.h"

namespace inbetween {
namespace {

/// Ids that are not in it are kept as they are.
using IdTable = std::unordered_map<ObjectId, ObjectId>;

ObjectId translated(const IdTable& table, ObjectId id) {
    const auto found = table.find(id);
    return found == table.end() ? id : found->second;
}

Object translated(const IdTable& table, Object object) {
    object.parent = translated(table, object.parent);
    for (Feature& feature : object.features) {
        for (const Property& property : feature.settings.schema().properties) {
            if (property.is<ObjectId>()) {
                const auto named = std::get<ObjectId>(feature.settings.get(property));
                feature.settings = feature.settings.with(property, translated(table, named));
            } else if (property.is<Component>()) {
                auto named = std::get<Component>(feature.settings.get(property));
                named.channel.object = translated(table, named.channel.object);
                feature.settings = feature.settings.with(property, named);
            } else if (property.is<ObjectList>()) {
                ObjectIds named = std::get<ObjectList>(feature.settings.get(property)).copy();
                std::ranges::transform(named, named.begin(), [&](ObjectId id) { return translated(table, id); });
                feature.settings = feature.settings.with(property, ObjectList(std::move(named)));
            }
        }
    }
    return object;
}

void copyTracks(const Clip& from, Clip& to, const IdTable& table, std::span<const ObjectId> objects) {
    for (const ObjectId layer : from.layerIds()) {
        Layer& copies = layer ? to.layers[translated(table, layer)] : to.base;
        for (const ObjectId id : objects) {
            if (const Tracks* tracks = from.layer(layer).tracks.find(id)) {
                copies.tracks.set(translated(table, id), tracksFor(translated(table, id), *tracks));
            }
        }
    }
}

/// Gives the objects new ids, which are added to the table, and names that are not taken.
void copyObjects(const Document& from, Document& to, IdTable& table, std::span<const ObjectId> objects) {
    const std::set<std::string> existing = objectNames(to);
    std::set<std::string> taken = existing;
    taken.merge(objectNames(from));
    for (const ObjectId id : objects) {
        table[id] = ObjectId{to.nextId++};
    }
    for (const ObjectId id : objects) {
        Object copy = translated(table, from.object(id));
        if (isSpatial(copy.kind) && existing.contains(copy.name)) {
            copy.name = *taken.insert(uniqueName(taken, copy.name)).first;
        }
        to.objects.set(table[id], std::move(copy));
    }
}

ObjectIds translated(const IdTable& table, ObjectIds ids) {
    std::ranges::transform(ids, ids.begin(), [&](ObjectId id) { return translated(table, id); });
    return ids;
}

/// Whether a material or a layer was copied from this very document and has not changed since.
bool holdsSame(const Document& document, ObjectId id, const Object& object) {
    const Object* own = document.objects.find(id);
    return !isSpatial(object.kind) && own && own->kind == object.kind &&
           own->features.front().settings == object.features.front().settings;
}

/// Gives a clip another's sounds; and its strips and markers, where it has none of its own.
void joinTimelines(const Clip& source, Document& document, ClipId id, const IdTable& table,
                   const std::map<ClipId, ClipId>& clips) {
    Clip& clip = document.clip(id);
    clip.isFromFbx = clip.isFromFbx || source.isFromFbx;
    for (Strip strip : clip.strips.empty() ? source.strips : std::vector<Strip>()) {
        strip.clip = clips.at(strip.clip);
        if (!document.clipPlays(strip.clip, id)) {
            clip.strips.push_back(strip);
        }
    }
    for (const Marker& marker : clip.markers.empty() ? source.markers : std::vector<Marker>()) {
        clip.markers.push_back(
            {marker.time, marker.name, table.contains(marker.camera) ? table.at(marker.camera) : ObjectId()});
    }
    for (const Sound& sound : source.sounds) {
        if (std::ranges::none_of(clip.sounds, [&](const Sound& own) {
                return own.start == sound.start && std::ranges::equal(own.file, sound.file);
            })) {
            clip.sounds.push_back(sound);
        }
    }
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

Tracks tracksFor(ObjectId object, const Tracks& tracks) {
    Tracks copies;
    for (const auto& [channel, track] : tracks) {
        copies[{object, channel.feature, channel.property, channel.element}] = track;
    }
    return copies;
}

ObjectIds duplicateObjects(Document& document, std::span<const ObjectId> objects) {
    const Document before = document;
    const ObjectIds all = withDescendants(before, objects);
    IdTable table;
    copyObjects(before, document, table, all);
    for (Clip& clip : document.clips) {
        copyTracks(before.clip(clip.id), clip, table, all);
    }
    for (const auto& [channel, numbers] : before.overrides.values) {
        document.overrides
            .values[{translated(table, channel.object), channel.feature, channel.property, channel.element}] = numbers;
    }
    return translated(table, topmost(before, objects));
}

Document extractObjects(const Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    ObjectIds waiting = withDescendants(document, objects);
    std::set<ObjectId> kept{Document::scene};
    while (!waiting.empty()) {
        const ObjectId id = waiting.back();
        waiting.pop_back();
        if (document.objects.find(id) && kept.insert(id).second) {
            std::ranges::copy(referencesOf(document.object(id)), std::back_inserter(waiting));
        }
    }
    Document part = document;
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
        clip = {clip.id, clip.name, clip.range, clip.base, clip.layers};
    }
    return part;
}

Merged merge(Document& document, const Document& other) {
    const bool wasEmpty = document.objects.size() == 1 && document.clips.size() == 1 &&
                          document.clips.front() == Clip{document.clips.front().id, document.clips.front().name,
                                                         document.clips.front().range};
    IdTable table;
    ObjectIds incoming;
    for (const auto& [id, object] : other.objects) {
        for (const ObjectId named : referencesOf(object)) {
            if (!other.objects.find(named)) {
                table[named] = {};
            }
        }
        if (id != Document::scene && !holdsSame(document, id, object)) {
            incoming.push_back(id);
        }
    }
    copyObjects(other, document, table, incoming);
    if (wasEmpty) {
        document.rate = other.rate;
        document.clips.clear();
        document.objects.set(Document::scene, translated(table, other.object(Document::scene)));
        incoming.push_back(Document::scene);
    }
    Merged merged{translated(table, childrenByParent(other)[ObjectId()])};
    std::map<ClipId, ClipId> clips;

    for (const Clip& source : other.clips) {
        const auto plays = [&](const Clip& whole) {
            return whole.id != source.id && other.clipPlays(whole.id, source.id);
        };
        if (wasEmpty || source.isAnimated() || !source.sounds.empty() || !source.markers.empty() ||
            std::ranges::any_of(other.clips, plays)) {

            Clip& clip = clipFor(document, source, other.rate);
            copyTracks(source, clip, table, incoming);
            merged.clips.push_back(clips[source.id] = clip.id);
        }
    }
    for (const auto& [source, own] : clips) {
        joinTimelines(other.clip(source), document, own, table, clips);
    }
    return merged;
}

} // namespace inbetween
