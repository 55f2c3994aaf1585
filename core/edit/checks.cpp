#include "core/edit/checks.h"

#include "core/document/hierarchy.h"
#include "core/document/limits.h"
#include "core/edit/shape_sizes.h"
#include "core/evaluate/queries/loops.h"

namespace inbetween {
namespace {

bool dangles(const Document& document, ObjectId named) {
    return named && !document.objects.find(named);
}

Value withoutDangling(const Document& document, Value value) {
    if (auto* named = std::get_if<ObjectId>(&value); named && dangles(document, *named)) {
        *named = {};
    } else if (auto* number = std::get_if<Component>(&value); number && dangles(document, number->channel.object)) {
        *number = {};
    } else if (auto* list = std::get_if<ObjectList>(&value)) {
        ObjectIds members = list->copy();
        std::ranges::replace_if(members, [&](ObjectId member) { return dangles(document, member); }, ObjectId());
        *list = std::ranges::equal(members, *list) ? *list : ObjectList(std::move(members));
    }
    return value;
}

Settings withoutDangling(const Document& document, const std::string& owner, Settings settings, Warnings& cleared) {
    for (const Property& property : settings.schema().properties) {
        const Value value = settings.get(property);
        if (const Value mended = withoutDangling(document, value); mended != value) {
            settings = settings.with(property, mended);
            warnOnce(cleared, translate("The value %1 of %2 was cleared: there is no such object.",
                                        inQuotes(property.key), inQuotes(owner)));
        }
    }
    return settings;
}

/// One whose trigger is gone stays, and is silent.
void unhook(const Document& document, Sound& sound, Warnings& cleared) {
    sound.muted = sound.muted || dangles(document, sound.trigger);
    sound.speech.speaker = dangles(document, sound.speech.speaker) ? ObjectId() : sound.speech.speaker;
    for (ObjectId* named : {&sound.source, &sound.trigger}) {
        if (dangles(document, *named)) {
            *named = {};
            warnOnce(cleared, "The sound %1 lost its place or its trigger: there is no such object.",
                     inQuotes(sound.name));
        }
    }
}

/// Only of the layer that is being worked in. Deleting an object, or a new frame rate, may still change its keys.
void refuseLockedLayer(const Document& document, const EditContext& context, const Document& before) {
    const auto holds = [&](const Document& own) {
        const Clip* clip = own.findClip(context.clip);
        return clip && clip->layers.contains(context.layer) && own.object(context.layer).locked;
    };
    if (holds(before) && holds(document) && document.rate == before.rate && document.nextId == before.nextId &&
        document.objects.size() == before.objects.size() && layerOf(document, context) != layerOf(before, context)) {
        throw Error("The layer %1 is locked.", inQuotes(document.object(context.layer).name));
    }
}

} // namespace

void checkEdit(const Document& document, const EditContext& context, const Document& before) {
    refuseExcess(document);
    refuseLockedLayer(document, context, before);
    refuseLoops(document, before);
    refuseLargeShapes(document, context, before);
    refuseTooManyFaces(document, context, before);
}

Warnings clearDanglingReferences(Document& document) {
    Warnings cleared;
    const Document before = document;
    for (const auto& [id, object] : before.objects) {
        for (const Feature& feature : object.features) {
            if (std::ranges::any_of(feature.settings.namedObjects(),
                                    [&](ObjectId named) { return dangles(before, named); })) {
                const Settings mended = withoutDangling(before, object.name, feature.settings, cleared);
                document.update(id, [&](Object& owner) { owner.set(feature.id, mended); });
            }
        }
    }
    for (SequenceShot& shot : document.sequence.shots) {
        if (dangles(before, shot.camera)) {
            shot.camera = {};
            warnOnce(cleared, "The shot %1 lost its camera: there is no such object.", inQuotes(shot.name));
        }
    }
    for (Clip& clip : document.clips) {
        if (std::erase_if(clip.strips, [&](const Strip& strip) {
                return dangles(before, strip.performer) || dangles(before, strip.trigger);
            }) > 0) {
            warnOnce(cleared, "A strip of %1 was left out: there is no such object.", inQuotes(clip.name));
        }
        std::ranges::for_each(clip.sounds, [&](Sound& sound) { unhook(before, sound, cleared); });
        for (Marker& marker : clip.markers) {
            if (dangles(before, marker.camera)) {
                marker.camera = {};
                warnOnce(cleared,
                         translate("The cut %1 became a marker: there is no such camera.", inQuotes(marker.name)));
            }
        }
    }
    return cleared;
}

} // namespace inbetween
