#include "core/edit/links/link_records.h"

#include "core/edit/links/object_edits.h"

namespace inbetween {
namespace {

void noteNamed(LinkUses& uses, const Settings& settings, const Settings* given) {
    for (const Property& property : settings.schema().properties) {
        const bool names = property.is<ObjectId>() || property.is<Component>() || property.is<ObjectList>();
        if (!names || (given && !differsIn(settings, *given, property))) {
            continue;
        }
        const Value value = settings.get(property);
        if (const auto* number = std::get_if<Component>(&value)) {
            uses.objects[number->channel.object].insert(number->channel);
        } else if (const auto* list = std::get_if<ObjectList>(&value)) {
            std::ranges::for_each(*list, [&](ObjectId id) { uses.objects[id]; });
        } else {
            uses.objects[std::get<ObjectId>(value)];
        }
    }
}

void noteObject(LinkUses& uses, const Object& object, const Object* given) {
    if (!given || given->parent != object.parent) {
        uses.objects[object.parent];
    }
    for (const Feature& feature : object.features) {
        const Feature* theirs = given ? given->feature(feature.id) : nullptr;
        const bool isLinked = theirs && &theirs->settings.schema() == &feature.settings.schema();
        noteNamed(uses, feature.settings, isLinked ? &theirs->settings : nullptr);
    }
}

/// What a stand-in's edit names must outlast it, for when its object comes back.
void noteStandIn(LinkUses& uses, const ObjectEdit& edit) {
    uses.objects[edit.parent.value_or(ObjectId())];
    for (const FeatureEdit& own : edit.features) {
        const Schema& type = own.settings.schema();
        Settings saved = own.origin == FeatureEdit::Origin::Added ? own.settings : Settings(type);
        for (const std::string& key : own.overridden) {
            saved = saved.with(*type.find(key), own.settings.get(*type.find(key)));
        }
        noteNamed(uses, saved, nullptr);
    }
}

void noteClip(LinkUses& uses, const Clip& clip) {
    for (const ObjectId layer : clip.layerIds()) {
        uses.objects[layer];
        for (const auto& [id, tracks] : clip.layer(layer).tracks) {
            std::ranges::for_each(tracks,
                                  [&](const auto& entry) { uses.objects[entry.first.object].insert(entry.first); });
        }
    }
    for (const Strip& strip : clip.strips) {
        uses.objects[strip.performer];
        uses.objects[strip.trigger];
        uses.clips.insert(strip.clip);
    }
    for (const Sound& sound : clip.sounds) {
        uses.objects[sound.source];
        uses.objects[sound.trigger];
        uses.objects[sound.speech.speaker];
    }
    std::ranges::for_each(clip.markers, [&](const Marker& marker) { uses.objects[marker.camera]; });
}

void recordObjects(LinkRecord& record, const Document& document, const ProjectLink& link, const LinkUses& uses) {
    for (const auto& [id, given] : link.given->objects) {
        const auto used = uses.objects.find(id);
        const auto earlier = link.record->objects.find(id);
        ObjectEdit edit = editBetween(given, document.objects.find(id),
                                      used == uses.objects.end() ? std::set<Channel>() : used->second,
                                      earlier == link.record->objects.end() ? nullptr : &earlier->second);
        if (used != uses.objects.end() || edit.overridesAnything()) {
            record.objects.emplace(id, std::move(edit));
        }
    }
    for (const auto& [id, edit] : link.record->objects) {
        // An object that the project has deleted stays deleted when a missing source is found.
        const bool isKept = edit.isRemoved ? link.isMissing() : document.objects.find(id) != nullptr;
        if (!link.given->objects.find(id) && isKept) {
            record.objects.emplace(id, edit);
        }
    }
}

} // namespace

bool isAsLinked(const Document& document, const Clip& clip) {
    const ObjectId root = document.linkOf(clip.id);
    if (!root) {
        return false;
    }
    const std::map<ClipId, Clip>& given = document.links.at(root).given->clips;
    return given.contains(clip.id) && given.at(clip.id) == clip;
}

LinkUses linkUsesOf(const Document& document) {
    LinkUses uses;
    if (document.links.empty()) {
        return uses;
    }
    std::unordered_map<ObjectId, const Object*> given;
    for (const auto& [root, link] : document.links) {
        for (const auto& [id, object] : link.given->objects) {
            given[id] = &object;
        }
        for (const auto& [id, edit] : link.record->objects) {
            if (!link.given->objects.find(id) && document.objects.find(id)) {
                noteStandIn(uses, edit);
            }
        }
    }
    for (const auto& [id, object] : document.objects) {
        noteObject(uses, object, given.contains(id) ? given.at(id) : nullptr);
    }
    for (const Clip& clip : document.clips) {
        if (!isAsLinked(document, clip)) {
            uses.clips.insert(clip.id);
            noteClip(uses, clip);
        }
    }
    for (const auto& [channel, numbers] : document.overrides.values) {
        uses.objects[channel.object].insert(channel);
        uses.clips.insert(document.overrides.clip);
    }
    for (const SequenceShot& shot : document.sequence.shots) {
        uses.objects[shot.camera];
        uses.clips.insert(shot.clip);
    }
    return uses;
}

LinkRecord recordOf(const Document& document, ObjectId root, const LinkUses& uses) {
    const ProjectLink& link = document.links.at(root);
    LinkRecord record{link.record->sourceIds, link.record->witnesses};
    recordObjects(record, document, link, uses);
    for (const auto& [id, use] : link.record->clips) {
        if (uses.clips.contains(id) && document.findClip(id)) {
            record.clips.emplace(id, use);
        }
    }
    return record;
}

} // namespace inbetween
