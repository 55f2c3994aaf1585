#include "core/edit/copying.h"

#include "core/edit/objects.h"
#include "core/edit/parenting.h"
#include "core/features/material.h"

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
            } else if (property.is<ObjectList>()) {
                ObjectIds named = std::get<ObjectList>(feature.settings.get(property)).copy();
                std::ranges::transform(named, named.begin(), [&](ObjectId id) { return translated(table, id); });
                feature.settings = feature.settings.with(property, ObjectList(std::move(named)));
            }
        }
    }
    return object;
}

void copyTracks(const Layer& from, Layer& to, const IdTable& table, std::span<const ObjectId> objects) {
    for (const ObjectId id : objects) {
        if (const Tracks* tracks = from.tracks.find(id)) {
            Tracks copies;
            for (const auto& [channel, track] : *tracks) {
                copies[{translated(table, id), channel.feature, channel.property, channel.element}] = track;
            }
            to.tracks.set(translated(table, id), std::move(copies));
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

/// Whether a material was copied from this very document and has not changed since.
bool holdsSameMaterial(const Document& document, ObjectId id, const Object& material) {
    const Object* own = document.objects.find(id);
    return material.kind == ObjectKind::Material && own && own->kind == ObjectKind::Material &&
           own->features.front().settings == material.features.front().settings;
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
    const ObjectIds all = withDescendants(before, objects);
    IdTable table;
    copyObjects(before, document, table, all);
    for (Clip& clip : document.clips) {
        copyTracks(before.clip(clip.id).base, clip.base, table, all);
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
            setParent(part, context, std::array{id}, {});
        }
    }
    for (const auto& [id, object] : document.objects) {
        if (!kept.contains(id)) {
            forgetAnimation(part, id);
            part.objects.erase(id);
        }
    }
    return part;
}

Merged merge(Document& document, const Document& other) {
    const bool wasEmpty =
        document.objects.size() == 1 && document.clips.size() == 1 && document.clips.front().base.tracks.empty();
    IdTable table;
    ObjectIds incoming;
    for (const auto& [id, object] : other.objects) {
        for (const ObjectId named : referencesOf(object)) {
            if (!other.objects.find(named)) {
                table[named] = {};
            }
        }
        if (id != Document::scene && !holdsSameMaterial(document, id, object)) {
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
    for (const Clip& source : other.clips) {
        if (wasEmpty || !source.base.tracks.empty()) {
            Clip& clip = clipFor(document, source, other.rate);
            copyTracks(source.base, clip.base, table, incoming);
            merged.clips.push_back(clip.id);
        }
    }
    return merged;
}

} // namespace inbetween
