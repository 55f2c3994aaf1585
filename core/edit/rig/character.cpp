#include "core/edit/rig/character.h"

#include "core/base/error.h"
#include "core/evaluate/placer.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/joint.h"
#include "core/features/rig/follow_control.h"
#include "core/features/rig/gaze.h"
#include "core/features/rig/twist_joint.h"
#include "core/rigging/role_guessing.h"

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

std::vector<Role> rolesOfJoints(const Document& document, const ObjectIds& joints, std::span<const RestJoint> shape) {
    std::vector<Role> roles;
    bool areStored = false;
    for (const ObjectId id : joints) {
        const auto* stored = document.object(id).find<BodyRole>();
        roles.push_back(stored ? Role(*stored) : Role());
        areStored = areStored || stored;
    }
    return areStored ? roles : guessRoles(shape);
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
    std::set<ObjectId> among(objects.begin(), objects.end());
    std::ranges::for_each(objects, [&](ObjectId id) { among.insert(posingObjectOf(document, id)); });
    const auto includesAny = [&](const ObjectIds& ids) {
        return std::ranges::any_of(ids, [&](ObjectId id) { return among.contains(id); });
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

ObjectId partStandingFor(const Document& document, ObjectId object) {
    if (document.object(object).find<Gaze>()) {
        for (const auto& [id, own] : document.objects) {
            if (gazeFollowedBy(own) == object) {
                return id;
            }
        }
    }
    return object;
}

ObjectId rootJointOf(const Document& document, ObjectId object) {
    if (!document.objects.find(object)) {
        return {};
    }
    object = partStandingFor(document, object);
    const auto rootOver = [&](ObjectId own) {
        const auto* control = document.object(own).find<RigControl>();
        return topJointOver(document, control ? control->skeleton : own);
    };
    if (const ObjectId top = rootOver(object)) {
        return top;
    }
    if (const std::vector<IkChain> chains = chainsAmong(document, {&object, 1}); !chains.empty()) {
        return rootOver(chains.front().top);
    }
    const auto* skin = document.object(object).find<Skin>();
    std::map<ObjectId, int> votes{{ObjectId(), 0}};
    for (const ObjectId id : skin ? skin->joints.copy() : withDescendants(document, {&object, 1})) {
        votes[topJointOver(document, id)] += isJoint(document, id) ? 1 : 0;
    }
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

ObjectId onlyCharacter(const Document& document) {
    std::set<ObjectId> skinned;
    std::set<ObjectId> all;
    for (const auto& [id, object] : document.objects) {
        if (object.find<Skin>()) {
            skinned.insert(rootJointOf(document, id));
        } else if (object.find<Joint>() && !isJoint(document, object.parent)) {
            all.insert(topJointOver(document, id));
        }
    }
    const std::set<ObjectId>& roots = skinned.empty() ? all : skinned;
    return roots.size() == 1 ? *roots.begin() : ObjectId();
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

ObjectId posingObjectOf(const Document& document, ObjectId object) {
    const Object* own = document.objects.find(object);
    const FollowControl* follows = own ? own->find<FollowControl>() : nullptr;
    return follows && follows->enabled && document.objects.find(follows->control) ? follows->control : object;
}

Request atRest(Request request) {
    request.pose = Pose::Rest;
    return request;
}

Character::Character(const Document& document, const Request& request, ObjectId object)
    : joints(jointsUnder(document, object)), rest(restWorldsOf(document, request, joints)),
      shape(restShapeOf(document, joints, rest)), anatomy(shape, rolesOfJoints(document, joints, shape)),
      chains(chainsAmong(document, joints)) {
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        opposites[joints[joint]] = joints[anatomy.opposites[joint]];
    }
    for (const auto& [id, other] : document.objects) {
        if (const auto* shapes = other.find<BlendShapes>();
            shapes && !shapes->weights.empty() && rootJointOf(document, id) == joints.front()) {
            shaped.push_back(id);
        }
        if (const Object* target = document.objects.find(gazeFollowedBy(other));
            target && target->find<Gaze>() && rootJointOf(document, id) == joints.front()) {
            gaze = gazeFollowedBy(other);
        }
    }
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const Object& own = document.object(joints[joint]);
        pair(joints[joint], own.find<Joint>()->opposite);
        if (posingObjectOf(document, joints[joint]) == joints[joint] && !own.find<TwistJoint>() &&
            (!own.find<BodyRole>() || anatomy.roles[joint].part != BodyPart::Tip)) {
            freeJoints_.push_back(joints[joint]);
        }
    }
    findControls(document);
}

void Character::pair(ObjectId one, ObjectId other) {
    if (opposites.contains(one) && opposites.contains(other)) {
        opposites[opposites[one]] = opposites[one];
        opposites[opposites[other]] = opposites[other];
        std::tie(opposites[one], opposites[other]) = std::pair(other, one);
    }
}

void Character::findControls(const Document& document) {
    for (const auto& [id, object] : document.objects) {
        const auto* control = object.find<RigControl>();
        if (control && topJointOver(document, control->skeleton) == joints.front() &&
            rig.emplace(control->role(), id).second) {
            controls.push_back(id);
            opposites[id] = id;
            pair(id, controlOf(control->opposite(), control->duty));
        }
    }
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

ObjectId Character::controlOf(const Role& role, ControlDuty duty) const {
    const auto found = rig.find({role, duty});
    return found == rig.end() ? ObjectId() : found->second;
}

ObjectIds Character::parts() const {
    ObjectIds all = freeJoints_;
    all.insert(all.end(), controls.begin(), controls.end());
    return all;
}

ObjectIds Character::posedParts() const {
    ObjectIds all = parts();
    std::ranges::copy_if(shaped, std::back_inserter(all), [this](ObjectId id) { return !opposites.contains(id); });
    if (gaze && !opposites.contains(gaze)) {
        all.push_back(gaze);
    }
    return all;
}

const Limb* Character::limbEndingAt(ObjectId joint) const {
    const auto found = std::ranges::find(anatomy.limbs, joint, [this](const Limb& limb) { return joints[limb.end]; });
    return found == anatomy.limbs.end() ? nullptr : &*found;
}

Vec3 Character::frontOf(ObjectId end) const {
    if (const Limb* limb = limbEndingAt(end)) {
        return limb->isLeg ? anatomy.forward() : Vec3(-anatomy.forward());
    }
    const auto found = std::ranges::find(joints, end);
    const RestJoint& last = shape[found == joints.end() ? 0 : found - joints.begin()];
    const RestJoint& middle = shape[last.parent];
    const Vec3 kink =
        (middle.place - last.place).normalized() + (middle.place - shape[middle.parent].place).normalized();
    return kink.isZero(1e-3F) ? anatomy.forward() : kink;
}

ObjectIds moversOf(const Document& document, const Character& character, ObjectId joint) {
    ObjectIds movers = character.controls;
    std::erase_if(movers, [&](ObjectId id) {
        const auto* control = document.object(id).find<RigControl>();
        return control && control->duty != ControlDuty::Ik;
    });
    movers.push_back(joint);
    return topmost(document, movers);
}

void storeRoles(Document& document, const Character& character, std::span<const Role> roles) {
    for (std::size_t joint = 0; joint < roles.size(); ++joint) {
        const Feature* stored = document.object(character.joints[joint]).featureOf<BodyRole>();
        if (stored ? Role(*stored->settings.as<BodyRole>()) != roles[joint] : roles[joint].part != BodyPart::None) {
            document.update(character.joints[joint], [&](Object& object) {
                const Settings settings = Settings::of(BodyRole{roles[joint]});
                stored ? object.set(object.featureOf<BodyRole>()->id, settings) : void(object.add(settings));
            });
        }
    }
}

void assignRole(Document& document, const Request& request, ObjectId joint, const Role& role) {
    const Character character(document, request, joint);
    std::vector<Role> roles = character.anatomy.roles;
    storeRoles(document, character, roles);
    std::ranges::replace(roles, role.isUnique() ? role : Role(), Role());
    roles.at(std::ranges::find(character.joints, joint) - character.joints.begin()) = role;
    storeRoles(document, character, roles);
}

} // namespace inbetween
