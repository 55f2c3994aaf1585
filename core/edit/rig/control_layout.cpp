#include "core/edit/rig/control_layout.h"

#include "core/features/framework/catalogue.h"
#include "core/features/framework/driver.h"
#include "core/features/rig/follow_control.h"
#include "core/features/rig/twist_joint.h"
#include "core/math/affine.h"
#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

std::vector<Link> restLinksOf(const Character& character, const Limb& limb) {
    const auto placeOf = [&](std::size_t joint) { return character.shape[joint].place; };
    return {
        {placeOf(limb.top)}, {placeOf(limb.middle) - placeOf(limb.top)}, {placeOf(limb.end) - placeOf(limb.middle)}};
}

bool isMovedOtherwise(const Object& joint) {
    return std::ranges::any_of(joint.features, [](const Feature& feature) {
        const auto* driver = feature.settings.as<Driver>();
        return driver ? driver->target.channel.feature == Transform::id
                      : typeOf(feature).isPlacing() && !feature.settings.as<FollowControl>() &&
                            !feature.settings.as<TwistJoint>();
    });
}

/// The axes turned by the least that lays one of their directions along a bone, and then about the bone until another
/// lies along `across`, one way or the other.
Quat axesAlong(const Quat& axes, const Vec3& own, const Vec3& bone, const Vec3& ownAcross, const Vec3& across) {
    if (bone.isZero(1e-9F)) {
        return axes;
    }
    const Quat swung = turnBetween(axes * own, bone) * axes;
    const Vec3 now = swung * ownAcross;
    const float sign = std::copysign(1.0F, now.dot(across));
    return fromAxisAngle({bone, std::atan2(sign * bone.normalized().dot(now.cross(across)), sign * now.dot(across))}) *
           swung;
}

class ControlPlanner {
public:
    ControlPlanner(const Document& document, const Character& character, const JointFlesh& flesh)
        : document_(&document), character_(&character), anatomy_(&character.anatomy), flesh_(&flesh),
          tree_(character.shape), facing_(lookRotation(-anatomy_->forward())), axes_(character.joints.size(), facing_),
          followed_(character.joints.size()), unit_(std::max(anatomy_->size, 1e-3F)) {}

    std::vector<PlannedControl> plan() && {
        std::ranges::for_each(anatomy_->limbs, [this](const Limb& limb) { tiltLimb(limb); });
        addMaster();
        for (std::size_t joint = 0; joint < followed_.size();) {
            if (isMovedOtherwise(document_->object(character_->joints[joint]))) {
                joint += tree_.counts[joint];
                continue;
            }
            if (const Role& role = anatomy_->roles[joint]; role.isUnique() && role.part != BodyPart::Root) {
                role.part == BodyPart::Hips ? addBody(joint) : addFk(joint);
            }
            ++joint;
        }
        for (const Limb& limb : anatomy_->limbs) {
            if (followed_[limb.end]) {
                addIkControls(limb);
            }
        }
        return std::move(planned_);
    }

private:
    static constexpr ControlRole master{{BodyPart::Root}};
    static constexpr ControlRole body{{BodyPart::Hips}};

    const Vec3& placeOf(std::size_t joint) const { return character_->shape[joint].place; }
    Affine frameOf(std::size_t joint) const { return compose({placeOf(joint), axes_[joint]}); }

    /// To the next joint of its line, or else through the middle of its flesh.
    Vec3 boneOf(std::size_t joint) const {
        const Role& role = anatomy_->roles[joint];
        const bool isCounted = role.isFinger() || role.part <= BodyPart::Tail;
        const Role next = isCounted ? Role{role.part, role.side, role.number + 1}
                                    : role.as(static_cast<BodyPart>(static_cast<int>(role.part) + 1));
        std::optional<std::size_t> end = role.part == BodyPart::Hand ? std::nullopt : anatomy_->find(next);
        if (!end && role.part == BodyPart::Hand) {
            end = anatomy_->find(role.as(BodyPart::MiddleFinger));
        }
        if (const JointLine line = tree_.lineFrom(joint); !end && line.size() > 1 && role.part != BodyPart::Head) {
            end = line[1];
        }
        const Vec3 into = placeOf(joint) - placeOf(character_->shape[joint].parent);
        return end && placeOf(*end) != placeOf(joint) ? Vec3(placeOf(*end) - placeOf(joint)) : Vec3(into / 2);
    }

    void tiltLimb(const Limb& limb) {
        const Role& role = anatomy_->roles[limb.end];
        const Vec3 down = limb.isLeg ? Vec3(-Vec3::UnitY()) : Vec3(std::copysign(1.0F, role.sign()) * Vec3::UnitX());
        const Vec3 pin = Vec3::Unit(limb.isLeg ? 0 : 1);
        const Vec3 hinge = restHingeOf(*character_, limb);
        axes_[limb.top] = axesAlong(facing_, down, placeOf(limb.middle) - placeOf(limb.top), pin, hinge);
        axes_[limb.middle] = axesAlong(axes_[limb.top], down, placeOf(limb.end) - placeOf(limb.middle), pin, hinge);
        if (limb.isLeg) {
            return;
        }
        // The knuckles lie along a hand's Z, and its palm is under it.
        JointLine knuckles;
        for (const BodyPart part :
             {BodyPart::IndexFinger, BodyPart::MiddleFinger, BodyPart::RingFinger, BodyPart::LittleFinger}) {
            if (const std::optional<std::size_t> knuckle = anatomy_->find({part, role.side})) {
                knuckles.push_back(*knuckle);
            }
        }
        const bool hasPalm = knuckles.size() > 1 && role.number == 1;
        axes_[limb.end] = hasPalm ? axesAlong(axes_[limb.middle], down, boneOf(limb.end), Vec3::UnitZ(),
                                              placeOf(knuckles.front()) - placeOf(knuckles.back()))
                                  : axes_[limb.middle];
        for (std::size_t joint = limb.end + 1; tree_.isWithin(joint, limb.end); ++joint) {
            const Quat& above = axes_[character_->shape[joint].parent];
            axes_[joint] =
                anatomy_->roles[joint].isFinger() ? axesAlong(above, down, boneOf(joint), pin, Vec3::Zero()) : above;
        }
    }

    /// Round the flesh of a joint, and of those under it that have no part of their own.
    Box fleshOf(std::size_t joint, const Affine& axes) const {
        ObjectIds joints{character_->joints[joint]};
        for (std::size_t other = joint + 1; tree_.isWithin(other, joint);) {
            const bool isOwn = !anatomy_->roles[other].isUnique();
            joints.insert(joints.end(), isOwn ? 1 : 0, character_->joints[other]);
            other += isOwn ? 1 : tree_.counts[other];
        }
        return flesh_->around(joints, axes);
    }

    /// A ring round a bone, some way along it.
    Control ringOf(std::size_t joint, const Vec3& bone, float share, float room) const {
        const Role& role = anatomy_->roles[joint];
        const Vec3 up = bone.isZero(1e-9F) ? Vec3::UnitY() : Vec3(axes_[joint].conjugate() * bone.normalized());
        const Quat tilt = turnBetween(Vec3::UnitY(), up);
        const Box box = fleshOf(joint, frameOf(joint) * tilt);
        const float least = unit_ / (role.isFinger() ? 150 : 40);
        const float usual = std::max(role.part <= BodyPart::Spine ? unit_ / 8 : 0.4F * bone.norm(), least);
        const Vec3 size = box.isEmpty() ? Vec3::Constant(usual) : Vec3(box.sizes().cwiseMax(least));
        const bool isSlim = role.part >= BodyPart::UpperArm;
        const Vec3 middle = box.isEmpty() || isSlim ? Vec3::Zero() : Vec3(box.center().cwiseProduct(Vec3(1, 0, 1)));
        return {.colour = sideColour(role.sign()),
                .size = room * (isSlim ? Vec3::Constant((size.x() + size.z()) / 2) : size),
                .centre = tilt * middle + share * bone.norm() * up,
                .up = up,
                .moves = false};
    }

    Vec3 trunkDirection() const {
        const JointLine spine = anatomy_->line(BodyPart::Spine);
        const Vec3 way = spine.empty() ? Vec3::UnitY() : Vec3(placeOf(spine.back()) - placeOf(anatomy_->hips));
        return std::abs(way.normalized().y()) > 0.6F ? Vec3::UnitY() : anatomy_->forward();
    }

    void addMaster() {
        Box box = flesh_->around(character_->joints, Affine(facing_));
        std::ranges::for_each(anatomy_->limbs,
                              [&](const Limb& limb) { box.extend(facing_.conjugate() * placeOf(limb.end)); });
        const Vec3& hips = placeOf(anatomy_->hips);
        const float floor = std::abs(box.min().y()) < 0.1F * unit_ ? 0 : box.min().y();
        const std::optional<std::size_t> root = anatomy_->find({BodyPart::Root});
        planned_.push_back({master,
                            std::nullopt,
                            "Master",
                            compose({{hips.x(), floor, hips.z()}, facing_}),
                            {.size = Vec3::Constant(0.5F * unit_), .centre = {0, 0.002F * unit_, 0}, .scales = true},
                            RotationMode::XZY,
                            root});
        if (root) {
            followed_[*root] = master;
        }
    }

    /// The pelvis turns about the start of the spine, so that swinging it leaves the chest still.
    void addBody(std::size_t hips) {
        Control ring = ringOf(hips, 1e-3F * trunkDirection(), 0, 1.35F);
        Control outer = ring;
        outer.shape = ControlShape::Diamond;
        outer.size = Vec3::Constant(1.9F * std::max(ring.size.x(), ring.size.z()));
        outer.size.y() = 0;
        ring.moves = outer.moves = true;
        planned_.push_back({body, master, "Body", frameOf(hips), outer});
        const JointLine spine = anatomy_->line(BodyPart::Spine);
        const Vec3& waist = placeOf(spine.empty() ? hips : spine.front());
        ring.centre += facing_.conjugate() * (placeOf(hips) - waist - 0.02F * unit_ * trunkDirection());
        followed_[hips] = {body.role, ControlDuty::Secondary};
        planned_.push_back(
            {*followed_[hips], body, "Pelvis", compose({waist, facing_}), ring, RotationMode::XZY, hips});
    }

    ControlRole parentOf(std::size_t joint) const {
        std::size_t above = character_->shape[joint].parent;
        while (above > 0 && !followed_[above]) {
            above = character_->shape[above].parent;
        }
        const BodyPart part = anatomy_->roles[joint].part;
        const bool isUpperBody = part < BodyPart::UpperLeg && part != BodyPart::Tail;
        const bool leavesTrunk = !followed_[above] || followed_[above]->role.part <= BodyPart::Hips;
        if (leavesTrunk && isUpperBody && followed_[anatomy_->hips]) {
            return body;
        }
        return followed_[above].value_or(master);
    }

    Control shapeOfFk(std::size_t joint) const {
        const BodyPart part = anatomy_->roles[joint].part;
        const Vec3 bone = boneOf(joint);
        if (part == BodyPart::Head) {
            const Box box = fleshOf(joint, frameOf(joint));
            return ringOf(joint, (box.isEmpty() ? unit_ / 16 : box.max().y()) * Vec3::UnitY(), 1.05F, 0.9F);
        }
        if (part == BodyPart::Shoulder || part == BodyPart::Eye || part == BodyPart::Jaw) {
            const Box box = fleshOf(joint, frameOf(joint));
            const Vec3 end = facing_.conjugate() * bone;
            const Vec3 beyond = box.isEmpty() ? end : Vec3(box.max());
            return {.shape = ControlShape::Sphere,
                    .colour = sideColour(anatomy_->roles[joint].sign()),
                    .size = Vec3::Constant(unit_ / (part == BodyPart::Shoulder ? 50 : 120)),
                    .centre = part == BodyPart::Shoulder ? Vec3(0.8F * end.x(), beyond.y() + unit_ / 50, end.z())
                                                         : Vec3(0, 0, beyond.z() + unit_ / 60),
                    .moves = part == BodyPart::Shoulder};
        }
        if (part == BodyPart::Spine) {
            return ringOf(joint, 1e-3F * trunkDirection(), 0, 1.3F);
        }
        return ringOf(joint, bone, part == BodyPart::Hand || part == BodyPart::Foot ? 0 : 0.5F, 1.35F);
    }

    /// A bone twists about its first axis.
    RotationMode orderOfFk(std::size_t joint) const {
        const BodyPart part = anatomy_->roles[joint].part;
        int along = 0;
        (axes_[joint].conjugate() * boneOf(joint)).cwiseAbs().maxCoeff(&along);
        if (part == BodyPart::Head || part == BodyPart::Eye || part == BodyPart::Jaw ||
            (part == BodyPart::LowerArm && along == 0)) {
            return RotationMode::XZY;
        }
        return std::array{RotationMode::XYZ, RotationMode::YZX, RotationMode::ZYX}.at(along);
    }

    void addFk(std::size_t joint) {
        const Role& role = anatomy_->roles[joint];
        const ControlRole own{role};
        const bool endsLimb = role.part == BodyPart::Hand || role.part == BodyPart::Foot;
        const bool isChest = role.part == BodyPart::Spine && anatomy_->line(BodyPart::Spine).back() == joint;
        planned_.push_back({own, parentOf(joint), endsLimb ? substituted("%1 FK", {nameOf(joint)}) : nameOf(joint),
                            frameOf(joint), shapeOfFk(joint), orderOfFk(joint),
                            isChest ? std::nullopt : std::optional(joint)});
        followed_[joint] = {role, isChest ? ControlDuty::Secondary : ControlDuty::Fk};
        if (isChest) {
            const Box flesh = fleshOf(joint, frameOf(joint));
            const Box box = flesh.isEmpty() ? Box(Vec3::Constant(-unit_ / 20), Vec3::Constant(unit_ / 20)) : flesh;
            planned_.push_back(
                {*followed_[joint],
                 own,
                 "Chest",
                 frameOf(joint),
                 {ControlShape::Cuboid, sideColour(0), box.sizes().cwiseProduct(Vec3(1.1F, 0.5F, 1.2F)), box.center()},
                 orderOfFk(joint),
                 joint});
        } else if (role.part == BodyPart::Head) {
            planned_.push_back({{role, ControlDuty::Ik},
                                master,
                                "Look at",
                                compose({placeOf(joint) + unit_ / 3 * anatomy_->forward(), facing_}),
                                {.shape = ControlShape::Sphere, .size = Vec3::Constant(unit_ / 30), .turns = false}});
        } else if (role.part == BodyPart::Hand &&
                   std::ranges::any_of(std::span(anatomy_->roles).subspan(joint, tree_.counts[joint]),
                                       &Role::isFinger)) {
            const float reach = tree_.reaches[joint];
            planned_.push_back({{role, ControlDuty::Secondary},
                                own,
                                regionName(regionOf(role.as(BodyPart::Thumb))),
                                frameOf(joint),
                                {.shape = ControlShape::Diamond,
                                 .colour = sideColour(role.sign()),
                                 .size = Vec3::Constant(reach / 4),
                                 .centre = {0.4F * reach * role.sign(), 0.45F * reach, 0},
                                 .moves = false,
                                 .turns = false}});
        }
    }

    std::string nameOf(std::size_t joint) const {
        const Role& role = anatomy_->roles[joint];
        const Limb* limb = character_->limbEndingAt(character_->joints[joint]);
        if (limb && limb->isLeg && role.part == BodyPart::Hand) {
            return role.side == BodySide::Right ? "Right front foot" : "Left front foot";
        }
        return roleName(role, Wording::Stored);
    }

    void addIkControls(const Limb& limb) {
        const Role& role = anatomy_->roles[limb.end];
        const std::vector<Link> links = restLinksOf(*character_, limb);
        const Affine target = compose({placeOf(limb.end), facing_});
        const Colour colour = sideColour(role.sign());
        const float width = std::max(ringOf(limb.end, boneOf(limb.end), 0, 1.2F).size.x(), lengthOf(links) / 6);
        planned_.push_back({{role, ControlDuty::Ik},
                            master,
                            nameOf(limb.end),
                            target,
                            limb.isLeg ? FittedFoot(*character_, *flesh_, limb, target).sole
                                       : Control{ControlShape::Cuboid, colour, Vec3::Constant(width)}});
        constexpr std::array poleNames{translatable("Left elbow"), translatable("Right elbow"),
                                       translatable("Left knee"), translatable("Right knee")};
        const std::string name =
            std::string(poleNames.at((role.part == BodyPart::Foot ? 2 : 0) + (role.side == BodySide::Right ? 1 : 0)));
        planned_.push_back(
            {{anatomy_->roles[limb.middle], ControlDuty::Ik},
             master,
             role.number > 1 ? substituted("%1 %2", {name, role.number}) : name,
             compose({poleOf(links, restHingeOf(*character_, limb)), facing_}),
             {.shape = ControlShape::Diamond, .colour = colour, .size = Vec3::Constant(unit_ / 30), .turns = false}});
    }

    const Document* document_;
    const Character* character_;
    const Anatomy* anatomy_;
    const JointFlesh* flesh_;
    Branches tree_;
    Quat facing_;
    std::vector<Quat> axes_;                           ///< Of each joint's control.
    std::vector<std::optional<ControlRole>> followed_; ///< By each joint.
    float unit_;
    std::vector<PlannedControl> planned_;
};

} // namespace

Colour sideColour(float side) {
    if (side == 0) {
        return Control().colour;
    }
    return {side > 0 ? Vec3(0.08F, 0.35F, 1) : Vec3(1, 0.08F, 0.1F)};
}

Vec3 restHingeOf(const Character& character, const Limb& limb) {
    return hingeOf(restLinksOf(character, limb), character.frontOf(character.joints[limb.end]));
}

FittedFoot::FittedFoot(const Character& character, const JointFlesh& flesh, const Limb& leg, const Affine& axes) {
    const float length = lengthOf(restLinksOf(character, leg));
    const std::size_t count = Branches(character.shape).counts[leg.end];
    const auto placeOf = [&](std::size_t joint) -> Vec3 { return safeInverse(axes) * character.shape[joint].place; };
    Box box = flesh.around(std::span(character.joints).subspan(leg.end, count), axes);
    box.extend(Vec3(-0.05F, 0, -0.04F) * length).extend(Vec3(0.05F, -0.02F, 0.08F) * length);
    for (std::size_t joint = leg.end; joint < leg.end + count; ++joint) {
        box.extend(placeOf(joint));
    }
    const float floor = box.min().y();
    const float side = character.anatomy.roles[leg.end].sign();
    roll = {.toeBreak = leg.toe ? FootRoll().toeBreak : 0,
            .heel = {0, floor, box.min().z()},
            .ball = leg.toe ? placeOf(*leg.toe) : Vec3(0, floor, box.max().z()),
            .tip = {0, floor, box.max().z()},
            .outerEdge = side < 0 ? box.min().x() : box.max().x(),
            .innerEdge = side < 0 ? box.max().x() : box.min().x()};
    sole = {ControlShape::Sole, sideColour(side), 1.35F * box.sizes(),
            Vec3(box.center().x(), floor + 0.004F * length, box.center().z())};
}

std::vector<PlannedControl> layOutControls(const Document& document, const Character& character,
                                           const JointFlesh& flesh) {
    return ControlPlanner(document, character, flesh).plan();
}

} // namespace inbetween
