#include "core/rigging/anatomy.h"

#include "core/rigging/role_guessing.h"

#include <set>

namespace inbetween {
namespace {

/// Spreads one run of joints over another, first to first and last to last.
void matchRuns(std::span<const std::size_t> run, std::span<const std::size_t> source, JointMatch& match) {
    for (std::size_t index = 0; index < run.size() && !source.empty(); ++index) {
        const double share = run.size() > 1 ? static_cast<double>(index) / static_cast<double>(run.size() - 1) : 1;
        match[run[index]] = source[std::lround(share * static_cast<double>(source.size() - 1))];
    }
}

/// Nothing unless it has its three joints, each under the one before.
std::optional<Limb> limbStartingAt(const Anatomy& anatomy, const Branches& tree, std::size_t top) {
    const Role& role = anatomy.roles[top];
    const bool isArm = role.part == BodyPart::UpperArm;
    const std::optional<std::size_t> middle = anatomy.find(role.as(isArm ? BodyPart::LowerArm : BodyPart::LowerLeg));
    const std::optional<std::size_t> end = anatomy.find(role.as(isArm ? BodyPart::Hand : BodyPart::Foot));
    if (!middle || !end || !tree.isWithin(*middle, top) || !tree.isWithin(*end, *middle)) {
        return std::nullopt;
    }
    const std::optional<std::size_t> toe = anatomy.find(role.as(BodyPart::Toes));
    const auto middleOfPair = [&](const Role& own) -> Vec3 {
        return (tree.joints[anatomy.find(own).value_or(top)].place +
                tree.joints[anatomy.find(own.opposite()).value_or(top)].place) /
               2;
    };
    const bool isForeleg = reachesGround(tree, tree.joints[tree.lineFrom(*end).back()].place.y()) &&
                           !isUpright(tree, middleOfPair({BodyPart::UpperLeg, BodySide::Left}), middleOfPair(role));
    return Limb{top, *middle, *end, toe && tree.isWithin(*toe, *end) ? toe : std::nullopt, !isArm || isForeleg};
}

} // namespace

Anatomy::Anatomy(std::span<const RestJoint> joints, std::vector<Role> given)
    : Symmetry(symmetryOf(Branches(joints))), roles(std::move(given)) {
    const Branches tree(joints);
    std::set<Role> taken;
    for (Role& role : roles) {
        role = !role.isUnique() || taken.insert(role).second ? role : Role();
    }
    Vec3 across = Vec3::Zero();
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const Role& role = roles[joint];
        if (const std::optional<std::size_t> other = role.isUnique() ? find(role.opposite()) : std::nullopt) {
            for (const std::size_t own : {joint, *other}) {
                opposites[opposites[own]] = opposites[own];
            }
            std::tie(opposites[joint], opposites[*other]) = std::pair(*other, joint);
        }
        const bool startsLimb = role.part == BodyPart::UpperArm || role.part == BodyPart::UpperLeg;
        if (const std::optional<Limb> limb = startsLimb ? limbStartingAt(*this, tree, joint) : std::nullopt) {
            limbs.push_back(*limb);
            across += role.sign() * (joints[joint].place - joints[opposites[joint]].place);
        }
    }
    std::ranges::sort(limbs, {}, [this](const Limb& limb) {
        const Role& role = roles[limb.top];
        return std::tuple(role.part != BodyPart::UpperLeg, role.number, role.side);
    });
    left = across.cwiseProduct(Vec3(1, 0, 1)).isZero(1e-9F) ? left : levelDirection(across);
    hips = find({BodyPart::Hips}).value_or(0);
    centre = joints[hips].place;
}

std::optional<std::size_t> Anatomy::find(const Role& role) const {
    const auto found = std::ranges::find(roles, role);
    return found == roles.end() ? std::nullopt : std::optional<std::size_t>(found - roles.begin());
}

JointLine Anatomy::line(BodyPart part, BodySide side) const {
    JointLine joints;
    for (std::size_t joint = 0; joint < roles.size(); ++joint) {
        if (roles[joint].part == part && roles[joint].side == side) {
            joints.push_back(joint);
        }
    }
    return joints;
}

JointMatch matchRoles(const Anatomy& own, const Anatomy& source) {
    JointMatch match;
    for (const Role& role : own.roles) {
        match.push_back(role.isUnique() && role.part != BodyPart::Root ? source.find(role) : std::nullopt);
    }
    match[own.hips] = source.hips;
    for (const BodyPart part : {BodyPart::Spine, BodyPart::Neck, BodyPart::Tail}) {
        matchRuns(own.line(part), source.line(part), match);
    }
    return match;
}

} // namespace inbetween
