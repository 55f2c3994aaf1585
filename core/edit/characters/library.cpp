#include "core/edit/characters/library.h"

#include "core/document/working_state.h"
#include "core/edit/face/face.h"
#include "core/edit/objects.h"
#include "core/edit/rig/poses.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/rig/switching.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/rig/twist_joint.h"
#include "core/features/scene/scene.h"

namespace inbetween {
namespace {

/// Where the character's master puts it, unless its body has gone far from there or has turned round.
Affine homeOf(const Character& character, Placer& placer) {
    const ObjectId master = character.controlOf({BodyPart::Root});
    const Affine carried =
        master ? placer.worldOf(master) * safeInverse(placer.parentSpaceOf(master)) : Affine::Identity();
    const Affine stance =
        stanceOf(character, safeInverse(carried) * placer.worldOf(character.joints[character.anatomy.hips]));
    return carried * returnFrom(character, Affine::Identity(), stance).value_or(Affine::Identity());
}

/// Each joint has the world's axes at rest. The id of one that is left out is null.
ObjectIds addBareSkeleton(Document& entry, const Document& document, const Character& character) {
    ObjectIds ids(character.joints.size());
    for (std::size_t joint = 0; joint < ids.size(); ++joint) {
        const std::size_t parent = character.shape[joint].parent;
        if ((joint > 0 && !ids[parent]) || (document.object(character.joints[joint]).find<TwistJoint>() &&
                                            Branches(character.shape).counts[joint] == 1)) {
            continue;
        }
        Object object =
            spatialObject(character.shape[joint].name, ObjectKind::Joint, {.rotationMode = RotationMode::Quaternion});
        object.parent = joint > 0 ? ids[parent] : ObjectId();
        object.offset = Eigen::Translation3f(character.shape[joint].place -
                                             (joint > 0 ? character.shape[parent].place : Vec3::Zero()));
        object.add(Joint());
        object.add(BodyRole{character.anatomy.roles[joint]});
        ids[joint] = entry.add(std::move(object));
    }
    return ids;
}

void mirrorEntry(Document& entry) {
    const ObjectId root = largestSkeleton(entry);
    const Character actor(entry, {entry.clips.front().id}, root);
    std::vector<Role> roles;
    std::ranges::transform(actor.anatomy.roles, std::back_inserter(roles), &Role::opposite);
    storeRoles(entry, actor, roles);
    for (const ObjectId id : actor.joints) {
        entry.update(id, [&](Object& joint) {
            joint.name = oppositeName(joint.name).value_or(joint.name);
            joint.offset = id == root ? actor.anatomy.reflection() * joint.offset : joint.offset;
        });
    }
}

/// For each joint, whether it is among the parts or is posed by one of them.
std::vector<bool> takenJoints(const Document& document, const Character& character, const ObjectIds& parts) {
    std::set<ObjectId> chosen(parts.begin(), parts.end());
    for (const IkChain& chain : character.chains) {
        const auto* ik = chain.settings(document).as<Ik>();
        if (ik && (chosen.contains(ik->target) || chosen.contains(ik->pole))) {
            std::ranges::copy(chain.joints(document), std::inserter(chosen, chosen.end()));
        }
    }
    std::vector<bool> taken;
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        const Role& role = character.anatomy.roles[joint];
        const ObjectId dials =
            role.isFinger() ? character.controlOf({BodyPart::Hand, role.side}, ControlDuty::Secondary) : ObjectId();
        const ObjectIds posers{character.joints[joint], posingObjectOf(document, character.joints[joint]),
                               character.controlOf(role), dials};
        taken.push_back(
            role.part != BodyPart::Root && role.part != BodyPart::Tip &&
            (parts.empty() || std::ranges::any_of(posers, [&](ObjectId id) { return chosen.contains(id); })));
    }
    return taken;
}

/// Mixes each joint that is taken, as its parent sees it.
WantedWorlds blendedWorlds(const Character& character, Placer& placer, const WantedWorlds& goal, const Affine& home,
                           const std::vector<bool>& taken, float amount) {
    WantedWorlds wanted;
    std::vector<Affine> worlds;
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        const ObjectId id = character.joints[joint];
        const ObjectId parent = character.joints[character.shape[joint].parent];
        const bool leads = joint == 0 || joint == character.anatomy.hips;
        const Affine now = leads ? placer.worldOf(id) : safeInverse(placer.worldOf(parent)) * placer.worldOf(id);
        const Affine own = leads ? home * goal.at(id) : safeInverse(goal.at(parent)) * goal.at(id);
        const Affine local = taken[joint] ? mixed(now, own, amount, Vec3::Zero()) : now;
        worlds.push_back(leads ? local : worlds[character.shape[joint].parent] * local);
        if (taken[joint]) {
            wanted[id] = worlds.back();
        }
    }
    return wanted;
}

Weights blendedWeights(Weights weights, const Weights& goal, const EntryUse& use) {
    for (Weight& weight : weights) {
        const std::string name = use.mirrored ? oppositeName(weight.name).value_or(weight.name) : weight.name;
        const auto found = std::ranges::find(goal, name, &Weight::name);
        weight.value = found == goal.end() ? weight.value : std::lerp(weight.value, found->value, use.amount);
    }
    return weights;
}

/// The weights of its blend shapes, and its gaze.
Weights expressionOf(const Document& document, const Request& request, const Character& character) {
    Weights weights = character.gaze ? Face(document, request, character.gaze).gazeAt(document, request) : Weights();
    for (const auto& [id, part] : poseOf(document, request, character.shaped)) {
        weights.insert(weights.end(), part.shapes.begin(), part.shapes.end());
    }
    return weights;
}

void blendExpression(Document& document, const EditContext& context, const Character& character, const Weights& goal,
                     const EntryUse& use) {
    const auto takes = [&](ObjectId id) { return use.parts.empty() || std::ranges::count(use.parts, id) > 0; };
    PartPoses pose = poseOf(document, context.request(), character.shaped);
    for (auto& [id, part] : pose) {
        part.shapes = blendedWeights(part.shapes, goal, use);
    }
    std::erase_if(pose, [&](const auto& part) { return !takes(part.first); });
    applyPose(document, context, pose);
    if (character.gaze && takes(character.gaze) && !document.object(character.gaze).locked) {
        const Face face(document, context.request(), character.gaze);
        face.setGaze(document, context, blendedWeights(face.gazeAt(document, context.request()), goal, use));
    }
}

} // namespace

Document libraryEntryOf(const Document& document, const EditContext& context, const Character& character,
                        const std::optional<FrameRange>& range) {
    const Document source = range ? withKeysAlone(document) : document;
    const double start = range ? source.rate.timeOf(range->first) : context.time;
    Document entry = emptyDocument();
    entry.rate = source.rate;
    const FrameRange frames = entry.clips.front().range = {1, range ? range->count() : 1};
    const ObjectIds ids = addBareSkeleton(entry, source, character);
    Placer first(source, context.request().at(start));
    const Affine back = safeInverse(homeOf(character, first));
    poseObjects(entry, {.clip = entry.clips.front().id, .progress = context.progress}, frames, [&](Placer& own) {
        Placer posed(source, context.request().at(start + own.time() - source.rate.timeOf(1)));
        WantedWorlds wanted;
        for (std::size_t joint = 0; joint < ids.size(); ++joint) {
            if (const ObjectId id = character.joints[joint]; ids[joint]) {
                wanted[ids[joint]] =
                    compose({back * posed.pivotOf(id), decompose(back * posed.worldOf(id)).rotation *
                                                           decompose(character.rest[joint]).rotation.conjugate()});
            }
        }
        return wanted;
    });
    if (Weights expression = range ? Weights() : expressionOf(source, context.request(), character);
        !expression.empty()) {
        addFeature(entry, ids.front(), SavedPose{.shapes = std::move(expression)});
    }
    return entry;
}

void applyLibraryEntry(Document& document, const EditContext& context, const Character& character, Document entry,
                       const EntryUse& use) {
    if (use.mirrored) {
        mirrorEntry(entry);
    }
    const Clip& clip = entry.clips.front();
    const SourceMotion motion{entry, clip.id, Character(entry, {clip.id}, largestSkeleton(entry))};
    const JointMatch match = matchJoints(character, motion.actor);
    std::vector<bool> taken = takenJoints(document, character, use.parts);
    std::set<ObjectId> posers;
    for (std::size_t joint = 0; joint < taken.size(); ++joint) {
        taken[joint] = taken[joint] && match[joint];
        posers.insert(taken[joint] ? posingObjectOf(document, character.joints[joint]) : ObjectId());
    }
    const auto* expression = entry.object(motion.actor.joints.front()).find<SavedPose>();
    if (!expression && std::ranges::count(taken, true) == 0) {
        throw Error("The entry has none of these parts.");
    }
    const int now = document.rate.nearestFrame(context.time);
    const int length = static_cast<int>(document.rate.frameAt(entry.rate.timeOf(clip.range.count() - 1)) + 1e-6);
    const std::optional<FrameRange> range =
        clip.range.count() > 1 ? std::optional(FrameRange{now, now + length}) : std::nullopt;
    if (FrameRange& whole = document.clip(context.clip).range; range) {
        whole.last = std::max(whole.last, range->last);
    }
    std::vector<IkChain> chains = character.chains;
    std::erase_if(chains, [&](const IkChain& chain) {
        const auto* ik = chain.settings(document).as<Ik>();
        return !ik || !document.objects.find(ik->target) ||
               std::ranges::none_of(chain.joints(document), [&](ObjectId id) { return posers.contains(id); }) ||
               (numbersAt(document, context.request(), chain.channel("blend"))[0] == 0 && !range);
    });
    const Document before = document;
    Placer first(before, context.request());
    const auto goalAt = retargeted(character, motion, match, Footing::AtRest);
    poseObjects(document, context, range, [&, home = homeOf(character, first)](Placer& placer) {
        const double time = entry.rate.timeOf(clip.range.first) + (range ? placer.time() - before.rate.timeOf(now) : 0);
        WantedWorlds wanted =
            withControls(before, placer, blendedWorlds(character, placer, goalAt(time), home, taken, use.amount));
        for (const IkChain& chain : chains) {
            if (placer.numberAt(chain.channel("blend"), placer.time()) > 0) {
                addMatchedControls(wanted, before, placer, chain);
            }
        }
        return wanted;
    });
    std::ranges::for_each(chains, [&](const IkChain& chain) { flattenFoot(document, context, chain, range); });
    if (expression) { // After the body, since a gaze is measured from the head.
        blendExpression(document, context, character, expression->shapes, use);
    }
}

} // namespace inbetween
