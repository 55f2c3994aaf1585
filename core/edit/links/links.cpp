#include "core/edit/links/links.h"

#include "core/base/text.h"
#include "core/edit/checks.h"
#include "core/edit/drivers.h"
#include "core/edit/links/composing.h"
#include "core/edit/links/link_records.h"
#include "core/edit/links/object_edits.h"
#include "core/edit/objects.h"
#include "core/evaluate/evaluator.h"
#include "core/features/scene/link_root.h"

namespace inbetween {
namespace {

LinkRecord currentRecord(const Document& document, ObjectId root) {
    return recordOf(document, root, linkUsesOf(document));
}

const Settings* givenSettings(const Document& document, const Channel& channel) {
    const ObjectId root = document.linkOf(channel.object);
    const Object* given = root ? document.links.at(root).given->objects.find(channel.object) : nullptr;
    const Feature* theirs = given ? given->feature(channel.feature) : nullptr;
    const Feature* own = document.findFeature(channel);
    return theirs && own && &theirs->settings.schema() == &own->settings.schema() ? &theirs->settings : nullptr;
}

/// The names of the files from a source down to another file. Empty if it does not lead there.
std::vector<std::string> chainOfLinks(const LinkSource& source, const std::filesystem::path& file) {
    std::vector<std::string> names;
    if (source.file != file && source.document) {
        const auto& links = source.document->links;
        const auto next =
            std::ranges::find_if(links, [&](const auto& entry) { return entry.second.source->stamps.contains(file); });
        names = next == links.end() ? names : chainOfLinks(*next->second.source, file);
    }
    if (source.stamps.contains(file)) {
        names.insert(names.begin(), inQuotes(source.file.filename().string()));
    }
    return names;
}

ObjectEdit withoutOverrides(const ObjectEdit& edit, const std::set<Channel>& used) {
    ObjectEdit plain{edit.sourceName, edit.kind, edit.role};
    for (FeatureEdit own : edit.features) {
        const bool isUsed = std::ranges::count(used, own.id, &Channel::feature) > 0;
        if (own.origin == FeatureEdit::Origin::Linked || (own.origin == FeatureEdit::Origin::Added && isUsed)) {
            std::erase_if(own.overridden, [&](const std::string& key) { return key != "rotationMode" || !isUsed; });
            plain.features.push_back(std::move(own));
        }
    }
    return plain;
}

} // namespace

ObjectId addLink(Document& document, const Shared<LinkSource>& source, const std::string& name) {
    checkName(name);
    const Document& other = *source->document;
    const Box box =
        Evaluator()
            .evaluate(other, {.clip = other.clips.front().id, .pose = Pose::Rest, .leftOutFrom = SolverOrder::Rigid})
            .bounds();
    Object object = spatialObject(name, ObjectKind::Empty);
    object.add(box.isEmpty() ? LinkRoot() : LinkRoot{box.min(), box.max()});
    const ObjectId root = addObject(document, std::move(object));
    recompose(document, root, source, {});
    return root;
}

void relink(Document& document, ObjectId root, const Shared<LinkSource>& source) {
    recompose(document, root, source, currentRecord(document, root));
    clearDanglingReferences(document);
}

void copyLink(const Document& from, ObjectId root, Document& to, IdTable& table) {
    const ProjectLink& link = from.links.at(root);
    const LinkRecord original = currentRecord(from, root);
    LinkRecord record{.witnesses = original.witnesses};
    for (const auto& [own, id] : original.sourceIds) {
        if (link.holds(ClipId{own})) {
            record.sourceIds[(table.clips[{own}] = {to.nextId++}).value] = id;
        } else {
            const auto [entry, isNew] = table.objects.try_emplace({own}, ObjectId{to.nextId});
            to.nextId += isNew ? 1 : 0;
            to.objects.erase(entry->second);
            record.sourceIds[entry->second.value] = id;
        }
    }
    for (auto [id, edit] : original.objects) {
        edit.parent = edit.parent ? std::optional(table(*edit.parent)) : std::nullopt;
        std::ranges::for_each(edit.features, [&](FeatureEdit& own) { own.settings = table(own.settings); });
        record.objects.emplace(table(id), std::move(edit));
    }
    for (const auto& [id, use] : original.clips) {
        record.clips.emplace(table(id), use);
        if (!isAsLinked(from, from.clip(id))) {
            to.clips.emplace_back(table(from.clip(id))).name = to.object(table(root)).name + "/" + use.sourceName;
        }
    }
    recompose(to, table(root), link.source, std::move(record));
}

void removeLink(Document& document, ObjectId root) {
    const ProjectLink link = document.links.at(root);
    for (const SequenceShot& shot : document.sequence.shots) {
        if (link.holds(shot.clip)) {
            throw Error("The shot %1 shows one of its clips. Remove that first.", inQuotes(shot.name));
        }
    }
    const Document before = document;
    for (const auto& [id, object] : before.objects) {
        if (link.holds(id)) {
            forgetAnimation(document, id);
        }
    }
    withdrawLink(document, root);
    for (const Clip& clip : before.clips) {
        if (link.holds(clip.id)) {
            std::ranges::for_each(clip.layers, [&](const auto& entry) { document.objects.erase(entry.first); });
        }
    }
    std::erase_if(document.clips, [&](const Clip& clip) { return link.holds(clip.id); });
    for (Clip& clip : document.clips) {
        std::erase_if(clip.strips, [&](const Strip& strip) { return link.holds(strip.clip); });
    }
    for (const auto& [id, object] : Document(document).objects) {
        if (object.parent && !document.objects.find(object.parent)) {
            document.update(id, [](Object& orphan) { orphan.parent = {}; });
        }
    }
    document.overrides = link.holds(document.overrides.clip) ? Overrides() : document.overrides;
}

void makeLocal(Document& document, ObjectId root) {
    Document alone;
    alone.links[root] = document.links.at(root);
    refuseMissingLinks(alone);
    document.links.erase(root);
    const Document before = document;
    for (const auto& [id, object] : before.objects) {
        if (object.find<LinkRoot>() && (id == root || alone.links.at(root).holds(id))) {
            document.update(id, [](Object& own) {
                std::erase_if(own.features, [](const Feature& feature) { return feature.settings.as<LinkRoot>(); });
            });
        }
    }
}

Document withLinksMadeLocal(Document document) {
    while (!document.links.empty()) {
        makeLocal(document, document.links.begin()->first);
    }
    return document;
}

ObjectId linkAround(const Document& document, ObjectId object) {
    return document.links.contains(object) ? object : document.linkOf(object);
}

bool isOverridden(const Document& document, const Channel& channel) {
    const Settings* given = givenSettings(document, channel);
    const Property* property = given ? document.findProperty(channel) : nullptr;
    if (!property) {
        return false;
    }
    const Settings& own = document.findFeature(channel)->settings;
    return property->is<Weights>()
               ? own.numbers(*property, channel.element) != given->numbers(*property, channel.element)
               : differsIn(own, *given, *property);
}

bool isOverridden(const Document& document, ObjectId object) {
    const ObjectId root = document.linkOf(object);
    const Object* given = root ? document.links.at(root).given->objects.find(object) : nullptr;
    return given && editBetween(*given, document.objects.find(object), {}, nullptr).overridesAnything();
}

void revertValue(Document& document, const Channel& channel) {
    if (!isOverridden(document, channel)) {
        throw Error("That value does not differ from a link's source.");
    }
    const Property& property = *document.findProperty(channel);
    const Settings& given = *givenSettings(document, channel);
    const Settings& own = document.findFeature(channel)->settings;
    const Settings reverted = property.is<Weights>()
                                  ? own.withNumbers(property, channel.element, given.numbers(property, channel.element))
                                  : own.with(property, given.get(property));
    document.update(channel.object, [&](Object& object) { object.set(channel.feature, reverted); });
    clearDanglingReferences(document);
}

void revertObjects(Document& document, ObjectId root, std::span<const ObjectId> objects) {
    const ProjectLink link = document.links.at(root);
    if (objects.empty()) {
        for (Clip& clip : document.clips) {
            if (link.given->clips.contains(clip.id)) {
                std::ranges::for_each(clip.layers, [&](const auto& entry) {
                    link.holds(entry.first) ? void() : document.objects.erase(entry.first);
                });
                clip = link.given->clips.at(clip.id);
            }
        }
    }
    LinkUses uses = linkUsesOf(document);
    LinkRecord record = recordOf(document, root, uses);
    for (auto& [id, edit] : record.objects) {
        if (objects.empty() || std::ranges::count(objects, id) > 0) {
            edit = withoutOverrides(edit, uses.objects[id]);
        }
    }
    recompose(document, root, link.source, std::move(record));
    clearDanglingReferences(document);
}

std::set<Channel> strayChannels(const Document& document, ObjectId root) {
    const ProjectLink& link = document.links.at(root);
    std::set<Channel> strays;
    const auto isStray = [&](const Channel& channel) {
        const Property* property = document.findProperty(channel);
        return !link.given->objects.find(channel.object) || !property ||
               ((property->is<Weights>() || property->is<Vectors>()) &&
                std::ranges::count(document.findFeature(channel)->settings.elements(*property), channel.element) == 0);
    };
    for (const Clip& clip : document.clips) {
        for (const ObjectId layer : isAsLinked(document, clip) ? ObjectIds() : clip.layerIds()) {
            for (const auto& [id, tracks] : clip.layer(layer).tracks) {
                for (const auto& [channel, track] : link.holds(id) ? tracks : Tracks()) {
                    if (isStray(channel)) {
                        strays.insert(channel);
                    }
                }
            }
        }
    }
    return strays;
}

void deleteStrays(Document& document, ObjectId root) {
    for (const Channel& stray : strayChannels(document, root)) {
        forgetAnimation(document, stray.object, [&](const Channel& channel) { return channel == stray; });
    }
    const ProjectLink link = document.links.at(root);
    LinkUses uses = linkUsesOf(document);
    LinkRecord record = recordOf(document, root, uses);
    std::erase_if(record.objects, [&](const auto& entry) {
        return !link.given->objects.find(entry.first) && !uses.objects.contains(entry.first);
    });
    recompose(document, root, link.source, std::move(record));
}

void refuseMissingLinks(const Document& document) {
    for (const auto& [root, link] : document.links) {
        if (link.isMissing()) {
            throw Error("A link is missing. %1", link.source->problem);
        }
        refuseMissingLinks(*link.source->document);
    }
}

void refuseLinkLoop(const Document& document, const std::filesystem::path& file) {
    std::error_code unreadable;
    const std::filesystem::path own = std::filesystem::weakly_canonical(std::filesystem::absolute(file), unreadable);
    for (const auto& [root, link] : document.links) {
        if (std::vector<std::string> names = chainOfLinks(*link.source, own); !names.empty()) {
            names.insert(names.begin(), inQuotes(own.filename().string()));
            throw Error("These projects would link each other in a loop: %1.", listText(names));
        }
    }
}

bool restoreStandIns(Document& document, const Document& before) {
    bool restored = false;
    for (const auto& [root, link] : before.links) {
        if (!document.links.contains(root) || document.links.at(root) != link) {
            continue;
        }
        for (const auto& [id, edit] : link.record->objects) {
            const Object* was = link.given->objects.find(id) ? nullptr : before.objects.find(id);
            if (const Object* now = document.objects.find(id); was && now && now != was) {
                forgetChannels(document, id, [was](const Channel& channel) { return !was->feature(channel.feature); });
                document.objects.set(id, *was);
                restored = true;
            }
        }
    }
    return restored;
}

} // namespace inbetween
