#include "core/edit/characters/control_rig.h"

#include "core/edit/characters/twist_joints.h"
#include "core/edit/objects.h"
#include "core/edit/rig/control_layout.h"
#include "core/edit/rig/control_refit.h"
#include "core/edit/values.h"
#include "core/features/constraints/look_at.h"
#include "core/features/rig/fingers.h"
#include "core/features/rig/follow_control.h"
#include "core/features/rig/space.h"

namespace inbetween {
namespace {

void refuseUnriggable(const Document& document, const Character& character, std::span<const PlannedControl> plan) {
    if (!character.rig.empty()) {
        throw Error("This character has a rig already.");
    }
    if (character.anatomy.limbs.empty() || !character.anatomy.find({BodyPart::Hips})) {
        throw Error("No hips with a pair of arms or legs were found. Give the joints their roles in the Picker panel.");
    }
    for (const Limb& limb : character.anatomy.limbs) {
        if (std::ranges::count(plan, limb.end, &PlannedControl::joint) == 0) {
            throw Error("%1 is moved by IK, a constraint or a driver. Bake that to keys and remove it first.",
                        inQuotes(document.object(character.joints[limb.end]).name));
        }
    }
}

/// The turns in the world that lay a thumb across the curled fingers: its last two joints bend toward the little
/// finger, and its first then aims it. A left hand's fingers point along the X of its axes, and its palm is down.
std::array<Vec3, 3> thumbTurnsOf(const Character& character, const Role& thumb, const Mat3& hand) {
    const JointLine own = character.anatomy.line(BodyPart::Thumb, thumb.side);
    JointLine finger = character.anatomy.line(BodyPart::MiddleFinger, thumb.side);
    finger = finger.size() < 2 ? character.anatomy.line(BodyPart::IndexFinger, thumb.side) : finger;
    if (own.size() < 2 || finger.size() < 2) {
        return {Vec3::Zero(), Vec3::Zero(), Vec3::Zero()};
    }
    const auto placeOf = [&](std::size_t joint) { return character.shape[joint].place; };
    const Vec3 goal = placeOf(finger[0]) - 1.35F * (placeOf(finger[1]) - placeOf(finger[0])).norm() * hand.col(1);
    const Vec3 straight = placeOf(own.back()) + 0.8F * (placeOf(own.back()) - placeOf(own[own.size() - 2]));
    const Vec3 pin = (straight - placeOf(own[0])).cross(-hand.col(2)).normalized();
    std::array<Vec3, 3> turns;
    Vec3 tip = straight;
    for (int bend = 20; bend <= 50 && (bend == 20 || (tip - placeOf(own[0])).norm() > (goal - placeOf(own[0])).norm());
         bend += 5) {
        turns = {Vec3::Zero(), radians(static_cast<float>(bend)) * pin, 1.4F * radians(static_cast<float>(bend)) * pin};
        tip = straight;
        for (std::size_t joint = std::min<std::size_t>(own.size(), 3) - 1; joint > 0; --joint) {
            tip = placeOf(own[joint]) + fromRotationVector(turns.at(joint)) * (tip - placeOf(own[joint]));
        }
    }
    turns[0] = rotationVector(turnBetween(tip - placeOf(own[0]), goal - placeOf(own[0])));
    return turns;
}

class RigBuilder {
public:
    RigBuilder(Document& document, const Character& character) : document_(&document), character_(&character) {}

    void add(const PlannedControl& planned) {
        const std::set<std::string> taken = objectNames(*document_);
        Object object =
            spatialObject(taken.contains(planned.name) ? substituted("%1 control", {planned.name}) : planned.name,
                          ObjectKind::Empty, {.rotationMode = planned.order});
        object.parent =
            planned.parent ? ids_.at(*planned.parent) : document_->object(character_->joints.front()).parent;
        object.add(planned.shape);
        object.add(RigControl{planned.role.role, planned.role.duty, character_->joints.front()});
        ids_[planned.role] = addObject(*document_, std::move(object));
        axes_[planned.role] = planned.world.linear();
    }

    void connect(const PlannedControl& planned) {
        const ObjectId id = ids_.at(planned.role);
        const Role& role = planned.role.role;
        if (planned.joint) {
            const bool bends = role.part == BodyPart::Spine && planned.role.duty == ControlDuty::Fk;
            addFeature(*document_, character_->joints[*planned.joint],
                       FollowControl{.control = id, .chest = bends ? chest() : ObjectId()});
        }
        if (role.isFinger()) {
            const int finger = static_cast<int>(role.part) - static_cast<int>(BodyPart::Thumb);
            const float fan = role.number == 1 ? std::array{-25.0F, -14.0F, 0.0F, 12.0F, 26.0F}.at(finger) : 0;
            addFeature(*document_, id,
                       FingerCurl{{},
                                  find({BodyPart::Hand, role.side}, ControlDuty::Secondary),
                                  finger,
                                  fistTurnOf(planned),
                                  {0, role.sign() * radians(fan), 0}});
        } else if (planned.role == ControlRole{{BodyPart::Hand, role.side}, ControlDuty::Secondary}) {
            addFeature(*document_, id, Fingers());
        } else if (planned.role == ControlRole{{BodyPart::Head}}) {
            addSpace(id, {}, true);
            addFeature(*document_, id, LookAt{{true, 0}, find(role, ControlDuty::Ik)});
            addSpace(find(role, ControlDuty::Ik), {});
            switchBy(find(role, ControlDuty::Ik), id);
        }
    }

    void addIk(const Limb& limb, const JointFlesh& flesh, bool stretches) {
        const std::vector<Role>& roles = character_->anatomy.roles;
        const ObjectId top = find(roles[limb.top]);
        Ik ik{{0, find(roles[limb.end]), stretches}};
        ik.target = find(roles[limb.end], ControlDuty::Ik);
        ik.pole = find(roles[limb.middle], ControlDuty::Ik);
        ik.toe = limb.toe ? find(roles[*limb.toe]) : ObjectId();
        addFeature(*document_, top, ik);
        if (limb.isLeg) {
            const Affine axes =
                compose({character_->shape[limb.end].place, lookRotation(-character_->anatomy.forward())});
            addFeature(*document_, ik.target, FittedFoot(*character_, flesh, limb, axes).roll);
        }
        addSpace(ik.target, {});
        // A knee points where its foot does, and an elbow goes with the chest.
        const ObjectId trunk = chest() ? chest() : find({BodyPart::Hips});
        addSpace(ik.pole, limb.isLeg ? ik.target : trunk);
        for (const ObjectId control : {top, find(roles[limb.middle]), ik.end, ik.target, ik.pole}) {
            switchBy(control, top);
        }
    }

    ObjectId find(const Role& role, ControlDuty duty = ControlDuty::Fk) const {
        return ids_.contains({role, duty}) ? ids_.at({role, duty}) : ObjectId();
    }

private:
    Vec3 fistTurnOf(const PlannedControl& finger) const {
        const Role& role = finger.role.role;
        const auto joint = static_cast<std::size_t>(std::min(role.number, 3) - 1);
        if (const auto hand = axes_.find({{BodyPart::Hand, role.side}});
            role.part == BodyPart::Thumb && hand != axes_.end()) {
            return finger.world.linear().transpose() * thumbTurnsOf(*character_, role, hand->second).at(joint);
        }
        return {0, 0, -role.sign() * radians(std::array{72.0F, 95.0F, 55.0F}.at(joint))};
    }

    ObjectId chest() const {
        const JointLine spine = character_->anatomy.line(BodyPart::Spine);
        return spine.empty() ? ObjectId() : find(character_->anatomy.roles[spine.back()], ControlDuty::Secondary);
    }

    /// Every control lists the same spaces in the same order, so that a pose can be mirrored.
    void addSpace(ObjectId control, ObjectId followed, bool turnsOnly = false) {
        ObjectIds targets{find({BodyPart::Root}), find({BodyPart::Hips}), chest()};
        targets.insert(targets.end(), std::ranges::count(targets, followed) == 0 ? 1 : 0, followed);
        std::erase(targets, ObjectId());
        const auto place = static_cast<int>(std::ranges::find(targets, followed) - targets.begin());
        addFeature(*document_, control,
                   Space{.space = followed ? Space::firstTarget + place : Space::ofParent,
                         .targets = ObjectList(targets),
                         .turnsOnly = turnsOnly});
    }

    void switchBy(ObjectId control, ObjectId owner) {
        setStored(*document_, {control, document_->object(control).featureOf<RigControl>()->id, "switchedBy"}, owner);
    }

    Document* document_;
    const Character* character_;
    std::map<ControlRole, ObjectId> ids_;
    std::map<ControlRole, Mat3> axes_; ///< At rest.
};

} // namespace

RigReport buildControlRig(Document& document, const EditContext& context, ObjectId character,
                          const RigOptions& options) {
    const Document before = document;
    const Request request = context.request();
    const Character bare(before, request, character);
    const JointFlesh flesh(before, request);
    const std::vector<PlannedControl> plan = layOutControls(before, bare, flesh);
    refuseUnriggable(before, bare, plan);

    storeRoles(document, bare, bare.anatomy.roles);
    RigBuilder builder(document, bare);
    std::ranges::for_each(plan, [&](const PlannedControl& planned) { builder.add(planned); });
    std::ranges::for_each(plan, [&](const PlannedControl& planned) { builder.connect(planned); });
    std::ranges::for_each(bare.anatomy.limbs, [&](const Limb& limb) { builder.addIk(limb, flesh, options.stretch); });
    refitControls(document, request, character);
    const std::optional<Channel> twist =
        options.twist ? spreadTwist(document, request, character, builder.find({BodyPart::Root})) : std::nullopt;

    Box box = flesh.around(bare.joints, Affine::Identity());
    std::ranges::for_each(bare.shape, [&](const RestJoint& joint) { box.extend(joint.place); });
    const float tolerance = options.tolerance > 0 ? options.tolerance : std::max(box.sizes().y(), 1e-3F) / 1000;
    return {builder.find({BodyPart::Hips}), plan.size(),
            transferClips(document, context, {before, bare, flesh}, tolerance, twist)};
}

} // namespace inbetween
