#include "core/edit/rig/controls.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/objects.h"
#include "core/edit/paths/paths.h"
#include "core/edit/rig/baking.h"
#include "core/edit/rig/switching.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/skin.h"
#include "core/features/rig/control.h"
#include "core/features/rig/foot_roll.h"
#include "core/features/rig/joint.h"
#include "core/math/affine.h"
#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

/// Round the points at rest that these joints mostly hold, in some axes.
Box fleshOf(const Document& document, const Frame& rest, std::span<const ObjectId> joints, const Affine& axes) {
    Box box;
    for (const PlacedObject& object : rest.objects) {
        const auto* skin = document.object(object.id).find<Skin>();
        const Affine toAxes = safeInverse(axes) * object.world;
        for (std::size_t point = 0;
             skin && object.cage && !object.cage->skin.empty() && point < object.cage->points.size(); ++point) {
            float weight = 0;
            for (const Influence& influence : object.cage->skin.of(point)) {
                const bool counts = influence.joint < skin->joints.size() &&
                                    std::ranges::find(joints, skin->joints[influence.joint]) != joints.end();
                weight += counts ? influence.weight : 0;
            }
            if (weight > 0.4F) {
                box.extend(toAxes * object.cage->points[point]);
            }
        }
    }
    return box;
}

/// Blue on the left, red on the right and yellow between.
Colour sideColour(const Character& character, ObjectId joint, const Vec3& place) {
    if (character.opposites.at(joint) == joint) {
        return Control().colour;
    }
    return {character.anatomy.left.dot(place - character.anatomy.centre) > 0 ? Vec3(0.08F, 0.35F, 1)
                                                                             : Vec3(1, 0.08F, 0.1F)};
}

/// Its channels are zero where it is at rest. The middle axis, which locks at a right angle, is the one least used.
ObjectId makeControl(Document& document, const Request& rest, const std::string& name, ObjectId parent,
                     const Affine& world, const Control& control) {
    Object object = spatialObject(name, ObjectKind::Empty, {.rotationMode = RotationMode::XZY});
    object.parent = parent;
    object.offset = safeInverse(worldAt(document, rest, parent)) * world;
    object.add(control);
    return addObject(document, std::move(object));
}

/// Makes a target a sole that rolls, from the foot's flesh or else its joints.
void fitFoot(Document& document, const Request& rest, ObjectId target, ObjectId ankle, ObjectId toe, float legLength) {
    const Frame frame = Evaluator().evaluate(document, rest);
    const Affine axes = frame.find(target)->world;
    const ObjectIds foot = withDescendants(document, {&ankle, 1});
    Box box = fleshOf(document, frame, foot, axes);
    box.extend(Vec3(-0.05F, 0, -0.04F) * legLength).extend(Vec3(0.05F, -0.02F, 0.08F) * legLength);
    std::ranges::for_each(foot, [&](ObjectId id) { box.extend(safeInverse(axes) * frame.find(id)->pivot); });
    const float sole = box.min().y();
    const Vec3 ball = toe ? Vec3(safeInverse(axes) * frame.find(toe)->pivot) : Vec3(0, sole, box.max().z());
    addFeature(document, target,
               FootRoll{.toeBreak = toe ? FootRoll().toeBreak : 0,
                        .heel = {0, sole, box.min().z()},
                        .ball = ball,
                        .tip = {0, sole, box.max().z()}});
    const FeatureId control = document.object(target).featureOf<Control>()->id;
    setStored(document, {target, control, "shape"}, static_cast<int>(ControlShape::Sole));
    setStored(document, {target, control, "size"}, Vec3(1.35F * box.sizes()));
    setStored(document, {target, control, "centre"},
              Vec3(box.center().x(), sole + 0.004F * legLength, box.center().z()));
}

ObjectIds chainToRig(const Document& document, ObjectId top, ObjectId end) {
    ObjectIds joints = lineBetween(document, top, end);
    if (joints.size() < 2 || !document.object(top).find<Joint>() || !document.object(end).find<Joint>()) {
        throw Error("Select the joint at the end of the chain, or its first and last joints.");
    }
    for (const IkChain& other : chainsAmong(document, std::span(joints).first(joints.size() - 1))) {
        if (const ObjectIds taken = other.joints(document); !taken.empty() && taken.back() != top) {
            throw Error("These joints already have IK, on %1.", inQuotes(document.object(other.top).name));
        }
    }
    return joints;
}

} // namespace

ObjectId addIk(Document& document, const EditContext& context, ObjectId top, ObjectId end) {
    const ObjectIds joints = chainToRig(document, top, end);
    const Document before = document;
    const Request rest = atRest(context.request());
    const Character character(before, rest, end);
    const Limb* limb = character.limbEndingAt(end);
    const std::vector<Link> links = Placer(before, rest).chainBetween(top, end);
    const float length = lengthOf(links);
    const Placing tip = endOf(links);
    const Quat facing = lookRotation(-character.anatomy.forward());
    const Colour colour = sideColour(character, end, tip.place);
    // A foot stays on the ground. A hand goes with the body, as do knees and elbows.
    const ObjectId holder = before.object(limb && !limb->isLeg ? top : character.joints.front()).parent;

    Ik ik{{0, end}, joints.size() == 3 ? IkSolver::TwoBone : IkSolver::Jacobian};
    ik.grip = facing.conjugate() * tip.rotation;
    ik.target =
        makeControl(document, rest, translate("%1 IK", before.object(end).name), holder, compose({tip.place, facing}),
                    {ControlShape::Cuboid, colour, Vec3::Constant(length / (limb ? 3.5F : 7))});
    if (ik.isTwoBone()) {
        const Vec3 straightHinge = hingeOf(links, character.frontOf(end));
        const auto* middle = before.object(joints[1]).find<Joint>();
        const Vec3 pin = links[1].base *
                         (std::copysign(1.0F, links[1].limit.low + links[1].limit.high + 1e-6F) * links[1].limit.axis);
        ik.hinge =
            middle && middle->limitKind == LimitKind::Hinge && middle->low != -middle->high ? pin : straightHinge;
        ik.pole = makeControl(
            document, rest, translate("%1 pole", before.object(joints[1]).name), before.object(top).parent,
            compose({poleOf(links, ik.hinge), facing}),
            {.shape = ControlShape::Diamond, .colour = colour, .size = Vec3::Constant(length / 10), .turns = false});
    }
    if (limb && limb->isLeg) {
        ik.toe = limb->toe() ? character.joints[limb->joints[limb->first + 3]] : ObjectId();
        fitFoot(document, rest, ik.target, end, ik.toe, length);
    }
    const IkChain chain{top, addFeature(document, top, ik)};
    followInEveryClip(document, context, chain, end);
    setStored(document, chain.channel("blend"), 1.0F);
    return ik.target;
}

ObjectId addSplineIk(Document& document, const EditContext& context, ObjectId top, ObjectId end) {
    const ObjectIds joints = chainToRig(document, top, end);
    const Document before = document;
    const Document keyed = withKeysAlone(before);
    const ObjectId holder = before.object(top).parent;
    const auto placeOf = [&](const Document& scene, const Request& request, ObjectId joint) -> Vec3 {
        context.progress.whole().throwIfCancelled();
        return safeInverse(worldAt(scene, request, holder)) * Placer(scene, request).pivotOf(joint);
    };
    Path line;
    for (const ObjectId joint : joints) {
        line.points.push_back({static_cast<int>(line.points.size()), placeOf(before, context.request(), joint)});
    }
    const ObjectId path = addPath(document, Settings::of(line));
    document.update(path, [holder](Object& object) { object.parent = holder; });
    renameObject(document, path, uniqueName(objectNames(document), translate("%1 spline", before.object(top).name)));
    for (const Clip& clip : before.clips) {
        const bool animated =
            std::ranges::any_of(joints, [&](ObjectId id) { return !animatedChannels(before, clip.id, id).empty(); });
        for (int point = 0; animated && point < std::ssize(joints); ++point) {
            std::vector<Vec4> places;
            for (int frame = clip.range.first; frame <= clip.range.last; ++frame) {
                places.push_back(
                    Numbers<Vec3>::read(placeOf(keyed, {clip.id, before.rate.timeOf(frame)}, joints[point]), 0));
            }
            keyEveryFrame(document, {clip.id},
                          {path, document.object(path).featureOf<Path>()->id, std::string(pointsKey), point},
                          clip.range, places);
        }
    }
    addFeature(document, top, SplineIk{{1, end}, path});
    return path;
}

void addControls(Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    const Document before = document;
    const Frame frame = Evaluator().evaluate(before, atRest(context.request()));
    for (const ObjectId id : objects) {
        if (!frame.find(id) || before.object(id).find<Control>()) {
            continue;
        }
        Control control{.size = frame.find(id)->bounds.isEmpty() ? Control().size
                                                                 : Vec3(1.4F * frame.find(id)->bounds.sizes()),
                        .scales = true};
        if (before.object(id).find<Joint>()) {
            const Character character(before, context.request(), id);
            const auto own =
                static_cast<std::size_t>(std::ranges::find(character.joints, id) - character.joints.begin());
            const Affine& world = character.rest[own];
            const bool leads = own == 0 || own == character.anatomy.hips;
            const bool hasChild = own + 1 < character.joints.size() && character.shape[own + 1].parent == own;
            // Along the spine, the ring is square to the bone that arrives, since several may leave.
            const bool arrives = !hasChild || std::ranges::count(character.shape, own, &RestJoint::parent) > 1;
            Vec3 bone = arrives ? Vec3(character.shape[own].place - character.shape[character.shape[own].parent].place)
                                : Vec3(character.shape[own + 1].place - character.shape[own].place);
            bone = leads && !character.anatomy.spine.empty()
                       ? Vec3(character.shape[character.anatomy.spine.back()].place - character.shape[own].place)
                       : bone;
            bone = bone.isZero(1e-9F) ? Vec3::UnitY() : bone;
            const Box flesh =
                fleshOf(before, frame, {&id, 1}, compose({world.translation(), turnBetween(Vec3::UnitY(), bone)}));
            const float width = flesh.isEmpty()
                                    ? std::max(character.anatomy.size / 6, 1e-3F)
                                    : std::max({flesh.sizes().x(), flesh.sizes().z(), character.anatomy.size / 12});
            control = {.colour = sideColour(character, id, world.translation()),
                       .size = Vec3::Constant((leads ? 1.9F : 1.4F) * width / world.linear().col(0).norm()),
                       .up = (safeInverse(world).linear() * bone).normalized(),
                       .moves = leads};
        }
        addFeature(document, id, control);
    }
}

ObjectIds rigCharacter(Document& document, const EditContext& context, ObjectId object) {
    const Character character(document, context.request(), object);
    const Anatomy& anatomy = character.anatomy;
    ObjectIds targets;
    for (const Limb& limb : anatomy.limbs) {
        if (chainsAmong(document, std::array{character.joints[limb.middle()]}).empty()) {
            const EditContext step = context.step(&limb - anatomy.limbs.data(), anatomy.limbs.size());
            targets.push_back(addIk(document, step, character.joints[limb.top()], character.joints[limb.end()]));
        }
    }
    if (targets.empty()) {
        throw Error(
            anatomy.limbs.empty()
                ? translate(
                      "No pair of arms or legs was found. The skeleton must stand upright and even in its rest pose.")
                : translate("Every limb has IK already."));
    }
    ObjectIds trunk{character.joints[anatomy.hips]};
    for (const auto& run :
         {std::span(anatomy.spine), std::span(anatomy.neck).first(std::min<std::size_t>(anatomy.neck.size(), 2))}) {
        std::ranges::transform(run, std::back_inserter(trunk),
                               [&](std::size_t joint) { return character.joints[joint]; });
    }
    addControls(document, context, trunk);
    return targets;
}

} // namespace inbetween
