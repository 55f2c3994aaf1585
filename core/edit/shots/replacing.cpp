#include "core/edit/shots/replacing.h"

#include "core/edit/links/link_records.h"
#include "core/edit/links/links.h"
#include "core/edit/objects.h"
#include "core/edit/shots/motion_transfer.h"
#include "core/features/deformers/skin.h"

namespace inbetween {
namespace {

/// What goes when a character that is not linked is replaced.
ObjectIds bodyOf(const Document& document, ObjectId root) {
    ObjectIds parts = Character(document, {document.clips.front().id}, root).controls;
    parts.push_back(root);
    for (const auto& [id, object] : document.objects) {
        if (object.find<Skin>() && rootJointOf(document, id) == root) {
            parts.push_back(id);
        }
    }
    return topmost(document, parts);
}

/// The new root takes the old one's place and keys. Without one, it stands where the character stood.
void takePlace(Document& document, ObjectId old, ObjectId actor, ObjectId root) {
    const Object made = document.object(root);
    if (!old) {
        const Request rest{document.clips.front().id};
        const Character was(document, rest, actor);
        const Character now(document, rest, rootJointOf(document, root));
        const Vec3 shift = was.shape[was.anatomy.hips].place - now.shape[now.anatomy.hips].place;
        document.update(root, [&](Object& object) {
            object.set(Transform::id, Settings::of(Transform{.position = {shift.x(), 0, shift.z()}}));
        });
        return;
    }
    Object taken = document.object(old);
    taken.name = made.name;
    std::ranges::for_each(taken.features, [&](Feature& feature) {
        feature.settings = &feature.settings.schema() == &made.features.back().settings.schema()
                               ? made.features.back().settings
                               : feature.settings;
    });
    document.objects.set(root, std::move(taken));
    const IdTable table{.objects = {{old, root}}};
    for (Clip& clip : document.clips) {
        for (const ObjectId layer : clip.layerIds()) {
            if (const Tracks* tracks = clip.layer(layer).tracks.find(old)) {
                clip.layer(layer).tracks.set(root, table(*tracks));
            }
        }
    }
}

/// Constraints and sliders that the shot has put on a linked character.
void takeAddedFeatures(Document& document, ObjectId old, const MotionTransfer& transfer) {
    for (const auto& [id, edit] : old ? recordOf(document, old, {}).objects : std::map<ObjectId, ObjectEdit>()) {
        for (const FeatureEdit& own : edit.features) {
            if (own.origin == FeatureEdit::Origin::Added && transfer.counterparts().contains(id)) {
                document.update(transfer.counterparts().at(id), [&](Object& object) { object.add(own.settings); });
            }
        }
    }
}

void addTracks(Layer& layer, const Layer& more) {
    for (const auto& [id, tracks] : more.tracks) {
        layer.tracks.set(id, tracks);
    }
}

class ClipReplacer {
public:
    ClipReplacer(Document& document, ObjectId actor, ObjectId character, ProgressSpan progress)
        : document_(&document), before_(document), transfer_(before_, actor, before_, character), actor_(actor),
          character_(character), progress_(progress) {}

    const MotionTransfer& transfer() const { return transfer_; }

    void replaceIn(const Clip& clip) {
        Clip keyed = clip;
        keyed.strips.clear();
        const bool hasKeys = movesAny(before_, keyed, transfer_.actorParts());
        if (hasKeys && !transfer_.keepsKeys()) {
            addTracks(document_->clip(clip.id).base, transfer_.flattened(clip.id, progress_));
            return;
        }
        for (const ObjectId layer : hasKeys ? clip.layerIds() : ObjectIds()) {
            addTracks(document_->clip(clip.id).layer(layer), transfer_.keysOf(clip.id, layer));
        }
        for (std::size_t index = 0; index < clip.strips.size(); ++index) {
            if (const Strip& strip = clip.strips[index]; strip.performer == actor_) {
                const ClipId played = before_.linkOf(strip.clip) ? copyOf(strip.clip) : strip.clip;
                document_->clip(clip.id).strips[index].clip = played;
                document_->clip(clip.id).strips[index].performer = character_;
            }
        }
    }

    /// For a clip that goes with the old link: the new link's of the same name, or else a copy.
    ClipId copyOf(ClipId clip) {
        const std::string& name = before_.links.at(before_.linkOf(clip)).record->clips.at(clip).sourceName;
        for (const auto& [id, use] : before_.links.at(before_.linkOf(character_)).record->clips) {
            if (use.sourceName == name && isAsLinked(before_, before_.clip(clip))) {
                return id;
            }
        }
        ClipId& copy = copies_[clip];
        return copy = copy ? copy : copyClipTo(*document_, transfer_, clip, character_, progress_);
    }

private:
    Document* document_;
    Document before_;
    MotionTransfer transfer_;
    ObjectId actor_;
    ObjectId character_;
    ProgressSpan progress_;
    std::map<ClipId, ClipId> copies_;
};

void noteLostKeys(const Document& document, const MotionTransfer& transfer, Warnings& warnings) {
    for (const auto& [id, object] : document.objects) {
        if (transfer.actorParts().contains(id) && !transfer.counterparts().contains(id) && !object.find<RigControl>() &&
            std::ranges::any_of(document.clips, [&, own = id](const Clip& clip) {
                return !document.linkOf(clip.id) && clip.base.tracks.find(own);
            })) {
            warnOnce(warnings, "The new character has nothing like %1, so its keys were left out.",
                     inQuotes(object.name));
        }
    }
}

} // namespace

ObjectId replaceByLink(Document& document, ObjectId object, const Shared<LinkSource>& source, ProgressSpan progress,
                       Warnings& warnings) {
    const ObjectId old = linkAround(document, object);
    const ObjectId actor = rootJointOf(document, old ? old : object);
    const bool hasCharacter = !objectsOfKind(*source->document, ObjectKind::Joint).empty();
    if (old && (!actor || !hasCharacter)) {
        relink(document, old, source);
        return old;
    }
    if (!actor || !hasCharacter) {
        throw Error("Only a link, or a character by another character, can be replaced.");
    }
    const std::string name = performerName(document, actor);
    const ObjectIds body = old ? ObjectIds{old} : bodyOf(document, actor);
    const ObjectId root = addLink(document, source, name);
    const ObjectId character = rootJointOf(document, root);
    takePlace(document, old, actor, root);
    takeAddedFeatures(document, old, MotionTransfer(document, actor, document, character));
    const Document before = document;
    ClipReplacer replacer(document, actor, character, progress);
    for (const Clip& clip : before.clips) {
        if (!before.linkOf(clip.id)) {
            replacer.replaceIn(clip);
        } else if (before.linkOf(clip.id) == old && !isAsLinked(before, clip)) {
            replacer.copyOf(clip.id);
        }
    }
    IdTable table;
    table.objects.insert(replacer.transfer().counterparts().begin(), replacer.transfer().counterparts().end());
    if (old) {
        table.objects[old] = root;
    }
    std::erase_if(table.objects, [&](const auto& entry) { return !isSpatial(before.object(entry.first).kind); });
    for (const ObjectId id : withDescendants(before, body)) {
        const Object& own = before.object(id);
        const bool isOwn = old ? linkAround(before, id) == old
                               : own.kind == ObjectKind::Joint || own.find<RigControl>() || own.find<Skin>();
        if (!isOwn && table.objects.contains(own.parent) && !table.objects.contains(id)) {
            document.update(id, [&](Object& child) { child.parent = table(own.parent); });
        }
    }
    noteLostKeys(before, replacer.transfer(), warnings);
    redirectReferences(document, table);
    deleteObjects(document, body);
    if (!objectNames(document).contains(name)) {
        renameObject(document, root, name);
    }
    return root;
}

} // namespace inbetween
