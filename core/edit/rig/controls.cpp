#include "core/edit/rig/controls.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/objects.h"
#include "core/edit/paths/paths.h"
#include "core/edit/rig/baking.h"
#include "core/edit/rig/control_layout.h"
#include "core/edit/rig/switching.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"
#include "core/features/framework/joint.h"
#include "core/math/affine.h"
#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

Colour colourBeside(const Character& character, ObjectId joint, const Vec3& place) {
    return sideColour(
        character.opposites.at(joint) == joint ? 0 : character.anatomy.left.dot(place - character.anatomy.centre));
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

ObjectIds chainToRig(const Document& document, ObjectId top, ObjectId end) {
    ObjectIds joints = lineBetween(document, top, end);
    const auto canBend = [&](ObjectId id) {
        return document.object(id).find<Joint>() || document.object(id).find<RigControl>();
    };
    if (joints.size() < 2 || !canBend(top) || !canBend(end)) {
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
    const Colour colour = colourBeside(character, end, tip.place);
    // A foot stays on the ground. A hand goes with the body, as do knees and elbows.
    const bool staysWithBody = (limb && !limb->isLeg) || before.object(top).find<RigControl>();
    const ObjectId holder = before.object(staysWithBody ? top : character.joints.front()).parent;

    Ik ik{{0, end}, joints.size() == 3 ? IkSolver::TwoBone : IkSolver::Jacobian};
    ik.grip = facing.conjugate() * tip.rotation;
    const Affine axes = compose({tip.place, facing});
    const std::optional<FittedFoot> foot =
        limb && limb->isLeg ? std::optional(FittedFoot(character, JointFlesh(before, rest), *limb, axes))
                            : std::nullopt;
    const Control box{ControlShape::Cuboid, colour, Vec3::Constant(length / (limb ? 3.5F : 7))};
    ik.target = makeControl(document, rest, substituted("%1 IK", {before.object(end).name}), holder, axes,
                            foot ? foot->sole : box);
    if (ik.isTwoBone()) {
        const Vec3 straightHinge = hingeOf(links, character.frontOf(end));
        const auto* middle = before.object(joints[1]).find<Joint>();
        const Vec3 pin = links[1].base *
                         (std::copysign(1.0F, links[1].limit.low + links[1].limit.high + 1e-6F) * links[1].limit.axis);
        ik.hinge =
            middle && middle->limitKind == LimitKind::Hinge && middle->low != -middle->high ? pin : straightHinge;
        ik.pole = makeControl(
            document, rest, substituted("%1 pole", {before.object(joints[1]).name}), before.object(top).parent,
            compose({poleOf(links, ik.hinge), facing}),
            {.shape = ControlShape::Diamond, .colour = colour, .size = Vec3::Constant(length / 10), .turns = false});
    }
    if (foot) {
        ik.toe = limb->toe ? character.joints[*limb->toe] : ObjectId();
        addFeature(document, ik.target, foot->roll);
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
    renameObject(document, path,
                 uniqueName(objectNames(document), substituted("%1 spline", {before.object(top).name})));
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
    const JointFlesh held(before, context.request());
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
            const JointLine spine = character.anatomy.line(BodyPart::Spine);
            bone =
                leads && !spine.empty() ? Vec3(character.shape[spine.back()].place - character.shape[own].place) : bone;
            bone = bone.isZero(1e-9F) ? Vec3::UnitY() : bone;
            const Box flesh = held.around({&id, 1}, compose({world.translation(), turnBetween(Vec3::UnitY(), bone)}));
            const float width = flesh.isEmpty()
                                    ? std::max(character.anatomy.size / 6, 1e-3F)
                                    : std::max({flesh.sizes().x(), flesh.sizes().z(), character.anatomy.size / 12});
            control = {.colour = colourBeside(character, id, world.translation()),
                       .size = Vec3::Constant((leads ? 1.9F : 1.4F) * width / world.linear().col(0).norm()),
                       .up = (safeInverse(world).linear() * bone).normalized(),
                       .moves = leads};
        }
        addFeature(document, id, control);
    }
}

} // namespace inbetween
