#include "core/edit/shots/performer.h"

#include "core/edit/links/links.h"
#include "core/features/framework/joint.h"

namespace inbetween {
namespace {

/// The hips are in none, so that no masked strip carries the character off.
RegionMask maskOfRole(const Role& role) {
    return role.part <= BodyPart::Hips ? 0 : maskOf(regionOf(role));
}

ObjectId topOver(const Document& document, ObjectId object) {
    while (document.object(object).parent && !document.links.contains(object)) {
        object = document.object(object).parent;
    }
    return object;
}

bool isAloneInLink(const Document& document, const ProjectLink& link, ObjectId root) {
    bool isAlone = true;
    for (const auto& [id, given] : link.given->objects) {
        const Object* own = document.objects.find(id);
        isAlone = isAlone && (!own || !own->find<Joint>() || isWithin(document, id, root));
    }
    return isAlone;
}

void addCharacter(std::unordered_map<ObjectId, RegionMask>& members, const Document& document, ObjectId root) {
    const Character character(document, {document.clips.front().id}, root);
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        if (character.anatomy.roles[joint].isUnique()) {
            members[character.joints[joint]] = maskOfRole(character.anatomy.roles[joint]);
        }
    }
    std::ranges::for_each(character.rig,
                          [&](const auto& entry) { members[entry.second] = maskOfRole(entry.first.role); });
    std::ranges::for_each(character.shaped, [&](ObjectId id) { members[id] = maskOf(BodyRegion::Head); });
    for (const IkChain& chain : character.chains) {
        for (const ObjectId id :
             members.contains(chain.top) ? chain.settings(document).namedObjects(true) : ObjectIds()) {
            members.try_emplace(id, members.at(chain.top));
        }
    }
    members.erase(ObjectId());
    ObjectIds tops = character.controls;
    tops.push_back(root);
    for (const ObjectId id : withDescendants(document, topmost(document, tops))) {
        const auto above = members.find(document.object(id).parent);
        members.try_emplace(id, above == members.end() ? RegionMask() : above->second);
    }
    for (ObjectId id = root; id && !document.links.contains(id); id = document.object(id).parent) {
        members.try_emplace(id, 0);
    }
}

} // namespace

ObjectId performerOf(const Document& document, ObjectId object) {
    if (!document.objects.find(object) || !isSpatial(document.object(object).kind)) {
        return {};
    }
    const ObjectId root = rootJointOf(document, object);
    return root ? root : topOver(document, object);
}

std::string performerName(const Document& document, ObjectId performer) {
    const ObjectId link = linkAround(document, performer);
    const ObjectId parent = isCharacter(document, performer) ? document.object(performer).parent : ObjectId();
    const ObjectId holder = link ? link : parent;
    return document.object(holder ? holder : performer).name;
}

bool isCharacter(const Document& document, ObjectId performer) {
    const Object* object = document.objects.find(performer);
    return object && object->find<Joint>();
}

std::unordered_map<ObjectId, RegionMask> membersOf(const Document& document, ObjectId performer) {
    std::unordered_map<ObjectId, RegionMask> members;
    if (isCharacter(document, performer)) {
        addCharacter(members, document, performer);
    } else {
        std::ranges::for_each(withDescendants(document, {&performer, 1}), [&](ObjectId id) { members[id]; });
    }
    if (const ObjectId root = linkAround(document, performer);
        root && isAloneInLink(document, document.links.at(root), performer)) {
        for (const auto& [id, given] : document.links.at(root).given->objects) {
            members.try_emplace(id, 0);
        }
        members.erase(root);
    }
    std::erase_if(members, [&](const auto& entry) {
        return !document.objects.find(entry.first) || document.object(entry.first).kind == ObjectKind::Layer;
    });
    return members;
}

bool movesAny(const Document& document, const Clip& clip, const std::unordered_map<ObjectId, RegionMask>& members) {
    for (const ObjectId layer : clip.layerIds()) {
        for (const auto& [id, tracks] : clip.layer(layer).tracks) {
            if (members.contains(id)) {
                return true;
            }
        }
    }
    return std::ranges::any_of(
        clip.strips, [&](const Strip& strip) { return movesAny(document, document.clip(strip.clip), members); });
}

} // namespace inbetween
