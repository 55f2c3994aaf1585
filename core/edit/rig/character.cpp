#include "core/edit/rig/character.h"

#include "core/base/error.h"
#include "core/evaluate/placer.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/catalogue.h"
#include "core/features/rig/joint.h"

namespace inbetween {
namespace {

bool isJoint(const Document& document, ObjectId id) {
    const Object* object = document.objects.find(id);
    return object && object->find<Joint>();
}

ObjectId topJointOver(const Document& document, ObjectId object) {
    ObjectId top;
    for (ObjectId id = object; document.objects.find(id); id = document.object(id).parent) {
        top = isJoint(document, id) ? id : top;
    }
    return top;
}

ObjectIds jointsUnder(const Document& document, ObjectId object) {
    const ObjectId root = rootJointOf(document, object);
    if (!root) {
        throw Error("Select a joint, a control or a skinned mesh.");
    }
    ObjectIds joints = withDescendants(document, {&root, 1});
    std::erase_if(joints, [&](ObjectId id) { return !isJoint(document, id); });
    return joints;
}

std::vector<Affine> restWorldsOf(const Document& document, const Request& request, const ObjectIds& joints) {
    Placer placer(document, atRest(request));
    std::vector<Affine> worlds;
    std::ranges::transform(joints, std::back_inserter(worlds), [&](ObjectId id) { return placer.worldOf(id); });
    return worlds;
}

std::vector<RestJoint> restShapeOf(const Document& document, const ObjectIds& joints, std::span<const Affine> worlds) {
    std::vector<RestJoint> shape;
    std::map<ObjectId, std::size_t> places;
    for (const ObjectId id : joints) {
        ObjectId above = document.object(id).parent;
        while (above && !places.contains(above)) {
            above = document.object(above).parent;
        }
        places[id] = shape.size();
        shape.push_back({document.object(id).name, above ? places[above] : 0,
                         worlds[shape.size()] * document.object(id).find<Transform>()->pivot});
    }
    return shape;
}

} // namespace

ObjectIds IkChain::joints(const Document& document) const {
    const Settings& own = settings(document);
    return lineBetween(document, top, std::get<ObjectId>(own.get(*own.schema().find("end"))));
}

ObjectIds lineBetween(const Document& document, ObjectId top, ObjectId end) {
    ObjectIds line;
    for (ObjectId id = end; document.objects.find(id); id = document.object(id).parent) {
        line.insert(line.begin(), id);
        if (id == top) {
            return line;
        }
    }
    return {};
}

std::vector<IkChain> chainsAmong(const Document& document, std::span<const ObjectId> objects) {
    std::vector<IkChain> chains;
    const auto includesAny = [&](const ObjectIds& ids) {
        return std::ranges::find_first_of(ids, objects) != ids.end();
    };
    for (const auto& [id, object] : document.objects) {
        for (const Feature& feature : object.features) {
            const IkChain chain{id, feature.id};
            if ((feature.settings.as<Ik>() || feature.settings.as<SplineIk>()) &&
                (includesAny(feature.settings.namedObjects(true)) || includesAny(chain.joints(document)))) {
                chains.push_back(chain);
            }
        }
    }
    return chains;
}

ObjectId rootJointOf(const Document& document, ObjectId object) {
    if (!document.objects.find(object)) {
        return {};
    }
    if (const ObjectId top = topJointOver(document, object)) {
        return top;
    }
    if (const std::vector<IkChain> chains = chainsAmong(document, {&object, 1}); !chains.empty()) {
        return topJointOver(document, chains.front().top);
    }
    const auto* skin = document.object(object).find<Skin>();
    std::map<ObjectId, int> votes{{ObjectId(), 0}};
    for (const ObjectId id : skin ? skin->joints.copy() : withDescendants(document, {&object, 1})) {
        votes[topJointOver(document, id)] += isJoint(document, id) ? 1 : 0;
    }
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

ObjectId largestSkeleton(const Document& document) {
    std::map<ObjectId, int> sizes;
    std::ranges::for_each(objectsOfKind(document, ObjectKind::Joint),
                          [&](ObjectId id) { ++sizes[topJointOver(document, id)]; });
    if (sizes.empty()) {
        throw Error("The scene has no skeleton.");
    }
    return std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })->first;
}

Request atRest(Request request) {
    request.pose = Pose::Rest;
    return request;
}

Character::Character(const Document& document, const Request& request, ObjectId object)
    : joints(jointsUnder(document, object)), rest(restWorldsOf(document, request, joints)),
      shape(restShapeOf(document, joints, rest)), anatomy(shape), chains(chainsAmong(document, joints)) {
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        opposites[joints[joint]] = joints[anatomy.opposites[joint]];
    }
    for (const auto& [id, other] : document.objects) {
        if (const auto* shapes = other.find<BlendShapes>();
            shapes && !shapes->weights.empty() && rootJointOf(document, id) == joints.front()) {
            shaped.push_back(id);
        }
    }
    const auto pair = [this](ObjectId one, ObjectId other) {
        if (opposites.contains(one) && opposites.contains(other)) {
            opposites[opposites[one]] = opposites[one];
            opposites[opposites[other]] = opposites[other];
            std::tie(opposites[one], opposites[other]) = std::pair(other, one);
        }
    };
    std::ranges::for_each(joints, [&](ObjectId id) { pair(id, document.object(id).find<Joint>()->opposite); });
    for (const IkChain& chain : chains) {
        const auto* ik = chain.settings(document).as<Ik>();
        for (const ObjectId control : ik ? ObjectIds{ik->target, ik->pole} : ObjectIds()) {
            if (document.objects.find(control) && opposites.emplace(control, control).second) {
                controls.push_back(control);
            }
        }
        if (const auto* other =
                ik && opposites.contains(chain.top) ? document.object(opposites[chain.top]).find<Ik>() : nullptr) {
            pair(ik->target, other->target);
            pair(ik->pole, other->pole);
        }
    }
}

ObjectIds Character::parts() const {
    ObjectIds all = joints;
    all.insert(all.end(), controls.begin(), controls.end());
    return all;
}

ObjectIds Character::posedParts() const {
    ObjectIds all = parts();
    std::ranges::copy_if(shaped, std::back_inserter(all), [this](ObjectId id) { return !opposites.contains(id); });
    return all;
}

const Limb* Character::limbEndingAt(ObjectId joint) const {
    const auto found = std::ranges::find(anatomy.limbs, joint, [this](const Limb& limb) { return joints[limb.end()]; });
    return found == anatomy.limbs.end() ? nullptr : &*found;
}

Vec3 Character::frontOf(ObjectId end) const {
    if (const Limb* limb = limbEndingAt(end)) {
        return limb->isLeg ? anatomy.forward() : Vec3(-anatomy.forward());
    }
    const RestJoint& last = shape[std::ranges::find(joints, end) - joints.begin()];
    const RestJoint& middle = shape[last.parent];
    const Vec3 kink =
        (middle.place - last.place).normalized() + (middle.place - shape[middle.parent].place).normalized();
    return kink.isZero(1e-3F) ? anatomy.forward() : kink;
}

} // namespace inbetween
