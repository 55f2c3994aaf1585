#include "core/edit/links/composing.h"

#include "core/document/limits.h"
#include "core/edit/links/link_records.h"
#include "core/edit/links/object_edits.h"
#include "core/features/scene/link_root.h"

namespace inbetween {
namespace {

/// The source's objects and clips that come along. A clip that holds no motion does not.
struct Offer {
    explicit Offer(const Document* source) {
        if (!source) {
            return;
        }
        std::set<ObjectId> layers;
        for (const Clip& clip : source->clips) {
            const auto plays = [&](const Clip& other) {
                return std::ranges::count(other.strips, clip.id, &Strip::clip) > 0;
            };
            if (clip.isAnimated() || std::ranges::any_of(source->clips, plays)) {
                clips[clip.id.value] = &clip;
                std::ranges::for_each(clip.layers, [&](const auto& entry) { layers.insert(entry.first); });
            }
        }
        for (const auto& [id, object] : source->objects) {
            if (id != Document::scene && (object.kind != ObjectKind::Layer || layers.contains(id))) {
                objects[id.value] = &object;
            }
        }
    }

    std::map<std::uint32_t, const Object*> objects;
    std::map<std::uint32_t, const Clip*> clips;
};

/// Finds, for what a record knows, the same things in the source as it is now.
///
/// A revised source keeps its ids, whatever has been renamed, and what has lost its id can only have come back as
/// something new. In a file that has been made afresh, or in another file, names and roles count for more than ids.
class SourceMatcher {
public:
    SourceMatcher(const Offer& offer, const LinkRecord& record) : offer_(&offer), record_(&record) {
        int agreement = 0;
        for (const auto& [id, name] : record.witnesses) {
            if (offer.objects.contains(id)) {
                agreement += offer.objects.at(id)->name == name ? 2 : -1;
            }
        }
        keepsIds_ = agreement > 0;
        std::ranges::for_each(record.sourceIds, [this](const auto& entry) { known_.insert(entry.second); });
    }

    /// The project's id for each of the source's that it knows.
    std::map<std::uint32_t, std::uint32_t> match() {
        using Test = std::function<bool(const ObjectEdit&, const Object&)>;
        const Test named = [](const ObjectEdit& edit, const Object& object) {
            return edit.kind == object.kind && edit.sourceName == object.name;
        };
        const Test alike = [](const ObjectEdit& edit, const Object& object) {
            return edit.kind == object.kind || (isSpatial(edit.kind) && isSpatial(object.kind));
        };
        const Test cast = [](const ObjectEdit& edit, const Object& object) {
            return !edit.role.empty() && edit.role == roleKeyOf(object);
        };
        matchObjects(true, keepsIds_ ? alike : named);
        matchObjects(false, cast);
        matchObjects(false, named);
        matchObjects(true, [](const ObjectEdit& edit, const Object& object) {
            return edit.kind == object.kind && edit.role == roleKeyOf(object);
        });
        matchClips();
        for (const auto& [own, id] : record_->sourceIds) {
            if (!record_->objects.contains({own}) && !record_->clips.contains({own}) && !taken_.contains(own) &&
                (offer_->objects.contains(id) || offer_->clips.contains(id))) {
                ownIds_.try_emplace(id, own);
            }
        }
        return ownIds_;
    }

private:
    bool isFree(std::uint32_t id, std::uint32_t own, bool byId) const {
        const auto earlier = record_->sourceIds.find(own);
        const bool isSame = earlier != record_->sourceIds.end() && earlier->second == id;
        return !ownIds_.contains(id) && (byId ? isSame : !keepsIds_ || !known_.contains(id));
    }

    void take(std::uint32_t id, std::uint32_t own) {
        ownIds_[id] = own;
        taken_.insert(own);
    }

    void matchObjects(bool byId, const std::function<bool(const ObjectEdit&, const Object&)>& fits) {
        for (const auto& [own, edit] : record_->objects) {
            const auto earlier = record_->sourceIds.find(own.value);
            const std::uint32_t last = earlier == record_->sourceIds.end() ? 0 : earlier->second;
            const auto end = byId ? offer_->objects.upper_bound(last) : offer_->objects.end();
            for (auto at = offer_->objects.lower_bound(byId ? last : 0); at != end && !taken_.contains(own.value);
                 ++at) {
                if (isFree(at->first, own.value, byId) && fits(edit, *at->second)) {
                    take(at->first, own.value);
                }
            }
        }
    }

    void matchClips() {
        for (const bool byId : {true, false}) {
            for (const auto& [own, use] : record_->clips) {
                for (const auto& [id, clip] : offer_->clips) {
                    if (!taken_.contains(own.value) && isFree(id, own.value, byId) &&
                        (clip->name == use.sourceName || (byId && keepsIds_))) {
                        take(id, own.value);
                    }
                }
            }
        }
    }

    const Offer* offer_;
    const LinkRecord* record_;
    bool keepsIds_;
    std::set<std::uint32_t> known_; ///< The source's ids, when it was last composed.
    std::set<std::uint32_t> taken_; ///< The project's ids that have been matched.
    std::map<std::uint32_t, std::uint32_t> ownIds_;
};

/// Gives everything in the offer an id of the project's, and brings the record's table and witnesses up to date.
IdTable assignIds(Document& document, const Offer& offer, LinkRecord& record) {
    constexpr std::size_t witnessCount = 12;
    std::map<std::uint32_t, std::uint32_t> ownIds = SourceMatcher(offer, record).match();
    // A stand-in keeps its id in the source, where undo may bring it back.
    std::erase_if(record.sourceIds, [&](const auto& entry) {
        const bool isOffered = offer.objects.contains(entry.second) || offer.clips.contains(entry.second);
        return isOffered || (!record.objects.contains({entry.first}) && !record.clips.contains({entry.first}));
    });
    const auto ownIdOf = [&](std::uint32_t id) {
        const std::uint32_t own = ownIds.contains(id) ? ownIds.at(id) : document.nextId++;
        record.sourceIds[own] = id;
        return own;
    };
    IdTable table;
    record.witnesses.clear();
    for (const auto& [id, object] : offer.objects) {
        if (table.objects.size() % (1 + offer.objects.size() / witnessCount) == 0) {
            record.witnesses[id] = object->name;
        }
        const ObjectId own = table.objects[{id}] = {ownIdOf(id)};
        if (const auto edit = record.objects.find(own); edit != record.objects.end()) {
            matchFeatures({id}, *object, edit->second, table);
        }
    }
    for (const auto& [id, clip] : offer.clips) {
        record.clips[table.clips[{id}] = {ownIdOf(id)}] = {clip->name, clip->range};
    }
    return table;
}

Clip linkedClip(Clip clip, const Document& document, ObjectId root, const Rate& sourceRate) {
    const auto frameOf = [&](int frame) { return document.rate.nearestFrame(sourceRate.timeOf(frame)); };
    clip.name = document.object(root).name + "/" + clip.name;
    clip.range = {frameOf(clip.range.first), frameOf(clip.range.last)};
    clip.solo.clear();
    clip.soloLayer = {};
    for (const ObjectId layer : clip.layerIds()) {
        clip.layer(layer).tracks.erase(Document::scene);
    }
    return clip;
}

/// A parent that the project chose gives way if the source has since put it under the object. An object whose parent
/// the project has deleted hangs from the root.
void settleParents(Document& document, ObjectId root, const LinkContents& given) {
    for (const auto& [id, theirs] : given.objects) {
        const Object* own = document.objects.find(id);
        if (!own) {
            continue;
        }
        const Object* above = own;
        for (std::size_t depth = 0; above && above->parent != id && depth < limits::chain; ++depth) {
            above = document.objects.find(above->parent);
        }
        const ObjectId parent = above && above->parent == id ? theirs.parent : own->parent;
        const bool isGone = given.objects.find(parent) && !document.objects.find(parent);
        if (isGone || parent != own->parent) {
            document.update(id, [&](Object& object) { object.parent = isGone ? root : parent; });
        }
    }
}

void markRoot(Document& document, ObjectId root, bool isMissing) {
    const Feature* feature = document.object(root).featureOf<LinkRoot>();
    LinkRoot mark = feature ? *feature->settings.as<LinkRoot>() : LinkRoot();
    if (std::exchange(mark.isMissing, isMissing) != isMissing || !feature) {
        const FeatureId id = feature ? feature->id : FeatureId();
        document.update(root,
                        [&](Object& object) { id ? object.set(id, Settings::of(mark)) : void(object.add(mark)); });
    }
}

} // namespace

IdTable composeObjects(Document& document, ObjectId root, const Shared<LinkSource>& source, LinkRecord record) {
    const Offer offer(source->document.get());
    refuseMoreThan("It passes the limit of %1 objects.", limits::objects,
                   document.objects.size() + offer.objects.size());
    const IdTable table = source->document ? assignIds(document, offer, record) : IdTable();
    LinkContents given;
    IdTable moved;
    for (const auto& [sourceId, original] : offer.objects) {
        const ObjectId id = table(ObjectId{sourceId});
        Object object = table({sourceId}, *original);
        object.parent = object.parent || !isSpatial(object.kind) ? object.parent : root;
        given.objects.set(id, object);
        const auto edit = record.objects.find(id);
        if (edit == record.objects.end()) {
            document.objects.set(id, std::move(object));
        } else if (!edit->second.isRemoved) {
            document.objects.set(id, withEdit(id, std::move(object), edit->second, moved));
        }
    }
    for (const auto& [id, edit] : record.objects) {
        if (!given.objects.find(id) && !edit.isRemoved) {
            document.objects.set(id, standInFor(edit, root));
        }
    }
    settleParents(document, root, given);
    for (const auto& [id, use] : record.clips) {
        given.clips[id] = linkedClip({id, use.sourceName, use.range}, document, root, document.rate);
    }
    for (const auto& [sourceId, original] : offer.clips) {
        Clip clip = linkedClip(table(*original), document, root, source->document->rate);
        for (const auto& [id, edit] : record.objects) {
            for (const ObjectId layer : edit.isRemoved ? clip.layerIds() : ObjectIds()) {
                clip.layer(layer).tracks.erase(id);
            }
            if (edit.isRemoved) {
                clip.layers.erase(id);
            }
        }
        record.clips.at(clip.id).range = clip.range;
        given.clips[clip.id] = std::move(clip);
    }
    markRoot(document, root, !source->document);
    document.links[root] = {source, Shared(std::move(record)), Shared(std::move(given))};
    return moved;
}

void composeClips(Document& document, ObjectId root, const IdTable& moved) {
    if (!moved.elements.empty()) {
        for (Clip& clip : document.clips) {
            clip = isAsLinked(document, clip) ? clip : moved(clip);
        }
        for (const auto& [channel, numbers] : std::exchange(document.overrides.values, {})) {
            document.overrides.values[moved(channel)] = numbers;
        }
        const Document before = document;
        redirectReferences(document, moved);
        for (const auto& [id, given] : document.links.at(root).given->objects) { // The source's own drivers are right.
            if (const Object* own = before.objects.find(id); own && own != document.objects.find(id)) {
                document.objects.set(id, *own);
            }
        }
    }
    for (const auto& [id, clip] : document.links.at(root).given->clips) {
        if (!document.findClip(id)) {
            document.clips.push_back(clip);
        }
    }
}

void withdrawLink(Document& document, ObjectId root) {
    const Document before = document;
    const ProjectLink& link = before.links.at(root);
    std::erase_if(document.clips, [&](const Clip& clip) { return link.holds(clip.id) && isAsLinked(before, clip); });
    for (const auto& [id, object] : before.objects) {
        if (link.holds(id)) {
            document.objects.erase(id);
        }
    }
    document.links.erase(root);
}

void recompose(Document& document, ObjectId root, const Shared<LinkSource>& source, LinkRecord record) {
    if (document.links.contains(root)) {
        withdrawLink(document, root);
    }
    composeClips(document, root, composeObjects(document, root, source, std::move(record)));
}

} // namespace inbetween
