#include "core/rigging/role_guessing.h"

#include "core/rigging/joint_names.h"

#include <array>
#include <climits>
#include <optional>

namespace inbetween {
namespace {

struct FoundLimb {
    JointLine bones; ///< From where it leaves the spine down to its hand or foot. There are three or more.
    bool stands = false;

    std::size_t fromEnd(std::size_t steps) const { return bones[bones.size() - 1 - steps]; }
};

struct LimbPair {
    std::array<FoundLimb, 2> sides;  ///< The left is first, once the facing is known.
    std::size_t root = 0;            ///< The joint of the spine that both hang from.
    std::optional<BodyPart> named{}; ///< A hand or a foot.
};

class RoleGuesser {
public:
    explicit RoleGuesser(std::span<const RestJoint> joints)
        : tree_(joints), symmetry_(symmetryOf(tree_)), roles_(joints.size()) {
        for (const RestJoint& joint : joints) {
            names_.emplace_back(joint.name);
        }
    }

    std::vector<Role> guess() && {
        addNamedPair(BodyPart::Foot);
        addNamedPair(BodyPart::Hand);
        addPairsByShape();
        if (!pairs_.empty()) {
            liftArms();
            face();
            nameLimbs();
            nameTrunk();
            nameTips();
        }
        return std::move(roles_);
    }

private:
    const Vec3& placeOf(std::size_t joint) const { return tree_.joints[joint].place; }

    /// The topmost joints under one that are called a part, and are no helpers.
    JointLine named(BodyPart part, std::size_t under = 0) const {
        JointLine found;
        for (std::size_t joint = under; tree_.isWithin(joint, under);) {
            const bool matches = names_[joint].part == part && !names_[joint].isHelper;
            found.insert(found.end(), matches ? 1 : 0, joint);
            joint += matches ? tree_.counts[joint] : 1;
        }
        return found;
    }

    FoundLimb limbOf(JointLine bones) const {
        const bool stands = reachesGround(tree_, placeOf(tree_.lineFrom(bones.back()).back()).y());
        return {std::move(bones), stands};
    }

    void addNamedPair(BodyPart end) {
        const auto bonesTo = [this](std::size_t root, std::size_t last) {
            JointLine bones = tree_.lineUnder(root, last);
            std::erase_if(bones, [this](std::size_t joint) { return names_[joint].isHelper; });
            return bones;
        };
        const JointLine ends = named(end);
        for (const std::size_t left : ends) {
            for (const std::size_t right : names_[left].side == BodySide::Left ? ends : JointLine()) {
                const std::size_t root = tree_.commonAncestor(left, right);
                if (names_[right].side == BodySide::Right && !isTaken(left) && !isTaken(right) &&
                    bonesTo(root, left).size() >= 3 && bonesTo(root, right).size() >= 3 && mirrors(left, right)) {
                    pairs_.push_back({{limbOf(bonesTo(root, left)), limbOf(bonesTo(root, right))}, root, end});
                }
            }
        }
    }

    /// Of several named pairs, the ends that belong together are equally far from the joint that they share.
    bool mirrors(std::size_t one, std::size_t other) const {
        const std::size_t root = tree_.commonAncestor(one, other);
        return tree_.lineUnder(root, one).size() == tree_.lineUnder(root, other).size();
    }

    bool isTaken(std::size_t joint) const {
        return std::ranges::any_of(pairs_, [&](const LimbPair& pair) {
            return std::ranges::any_of(pair.sides, [&](const FoundLimb& limb) {
                return tree_.isWithin(joint, limb.bones.front()) || tree_.isWithin(limb.bones.front(), joint);
            });
        });
    }

    /// Down to the end of its two longest bones.
    std::optional<FoundLimb> limbByShape(std::size_t start) const {
        JointLine line = tree_.lineFrom(start);
        std::erase_if(line, [this](std::size_t joint) { return names_[joint].isHelper; });
        const BodyPart called = names_[start].part;
        if (line.size() < 3 || tree_.reaches[start] < 0.12F * symmetry_.size || names_[start].isHelper ||
            called == BodyPart::Ear || called == BodyPart::Tail || isTaken(start)) {
            return std::nullopt;
        }
        const auto strength = [&](std::size_t first) {
            return (placeOf(line[first + 1]) - placeOf(line[first])).norm() *
                   (placeOf(line[first + 2]) - placeOf(line[first + 1])).norm();
        };
        // A collar bone can be as long as a forearm, so in an arm the later pair of bones is preferred.
        const float bias = limbOf(line).stands ? 1 : 0.7F;
        std::size_t best = 0;
        for (std::size_t first = 1; first + 2 < line.size(); ++first) {
            best = strength(first) > bias * strength(best) ? first : best;
        }
        line.resize(best + 3);
        return limbOf(std::move(line));
    }

    void addPairsByShape() {
        const JointLine heads = named(BodyPart::Head);
        for (std::size_t joint = 1; joint < roles_.size(); ++joint) {
            const std::size_t root = tree_.joints[joint].parent;
            const std::size_t other = symmetry_.opposites[joint];
            const bool isOnHead = !heads.empty() && tree_.isWithin(joint, heads.front());
            if (other > joint && symmetry_.opposites[root] == root && !isOnHead) {
                const std::optional<FoundLimb> one = limbByShape(joint);
                if (const std::optional<FoundLimb> second = limbByShape(other); one && second) {
                    pairs_.push_back({{*one, *second}, root});
                }
            }
        }
    }

    /// A short figure's hands may hang as low as a foreleg ends.
    void liftArms() {
        const auto middleOf = [this](const LimbPair& pair) -> Vec3 {
            return (placeOf(pair.sides[0].fromEnd(2)) + placeOf(pair.sides[1].fromEnd(2))) / 2;
        };
        const Vec3 hips =
            middleOf(std::ranges::min(pairs_, {}, [&](const LimbPair& own) { return middleOf(own).y(); }));
        for (LimbPair& pair : pairs_) {
            for (FoundLimb& limb : pair.sides) {
                limb.stands = limb.stands && !isUpright(tree_, hips, middleOf(pair));
            }
        }
    }

    /// Forward is where the toes point, or else the knees. Failing both, the names tell left from right.
    void face() {
        const auto across = [this](const LimbPair& pair) -> Vec3 {
            return placeOf(pair.sides[0].fromEnd(2)) - placeOf(pair.sides[1].fromEnd(2));
        };
        const bool isNamed = pairs_.front().named && !across(pairs_.front()).isZero(1e-9F);
        symmetry_.left = isNamed ? levelDirection(across(pairs_.front())) : symmetry_.left;
        Vec3 facing = isNamed ? Vec3(0.02F * symmetry_.size * symmetry_.forward()) : Vec3(0, 0, 1e-6F);
        for (const LimbPair& pair : pairs_) {
            for (const FoundLimb& limb : pair.sides) {
                const Vec3& end = placeOf(limb.fromEnd(0));
                const Vec3 toes = placeOf(tree_.lineFrom(limb.fromEnd(0)).back()) - end;
                const Vec3 knee = 2 * placeOf(limb.fromEnd(1)) - placeOf(limb.fromEnd(2)) - end;
                facing += limb.stands ? Vec3(toes + knee / 10) : Vec3::Zero();
            }
        }
        symmetry_.left *= facing.dot(symmetry_.forward()) < 0 ? -1 : 1;
        for (LimbPair& pair : pairs_) {
            if (across(pair).dot(symmetry_.left) < 0) {
                std::swap(pair.sides[0], pair.sides[1]);
            }
        }
        // The hind legs come first. Of the arms, the highest pair is the main one, and comes last.
        std::ranges::stable_sort(pairs_, {}, [this](const LimbPair& pair) {
            const Vec3& top = placeOf(pair.sides[0].fromEnd(2));
            return std::pair(!pair.sides[0].stands, pair.sides[0].stands ? top.dot(symmetry_.forward()) : top.y());
        });
    }

    void give(std::size_t joint, const Role& role) {
        if (roles_[joint].part == BodyPart::None && names_[joint].part != BodyPart::Tip) {
            roles_[joint] = role;
        }
    }

    void giveLine(const JointLine& line, Role role, int most = INT_MAX) {
        for (const std::size_t joint : line) {
            if (!names_[joint].isHelper && role.number <= most) {
                give(joint, role);
                ++role.number;
            }
        }
    }

    void nameLimb(const FoundLimb& limb, const Role& top) {
        for (std::size_t step = 0; step < 3; ++step) {
            roles_[limb.fromEnd(2 - step)] = top.as(static_cast<BodyPart>(static_cast<std::size_t>(top.part) + step));
        }
        const std::size_t end = limb.fromEnd(0);
        if (top.part == BodyPart::UpperLeg) {
            const JointLine toes = named(BodyPart::Toes, end);
            const JointLine line = tree_.lineFrom(end);
            if (toes.size() == 1 || line.size() > 1) {
                give(toes.size() == 1 ? toes.front() : line[1], top.as(BodyPart::Toes));
            }
            return;
        }
        if (limb.bones.size() > 3) {
            give(limb.fromEnd(3), top.as(BodyPart::Shoulder));
        }
        if (top.number == 1) {
            nameFingers(end, top.side);
        }
    }

    void nameLimbs() {
        int legs = 0;
        int arms = 0;
        const bool hasArms = !pairs_.back().sides[0].stands;
        const auto isLeg = [&](const LimbPair& pair) {
            const bool isForeleg = !hasArms && pairs_.size() > 1 && &pair == &pairs_.back();
            return pair.sides[0].stands && !isForeleg;
        };
        for (const LimbPair& next : pairs_) {
            const bool leg = isLeg(next);
            // The arms are counted down from the last pair.
            const LimbPair& pair = leg ? next : pairs_[pairs_.size() - 1 - arms];
            const Role top{leg ? BodyPart::UpperLeg : BodyPart::UpperArm, BodySide::Left, leg ? ++legs : ++arms};
            nameLimb(pair.sides[0], top);
            nameLimb(pair.sides[1], top.opposite());
        }
    }

    /// The thumb starts nearest the wrist, and the others follow by their distance from it.
    JointLine fingersByShape(std::size_t hand) const {
        std::size_t palm = hand;
        while (tree_.children[palm].size() == 1) {
            palm = tree_.children[palm].front();
        }
        JointLine starts = tree_.children[palm];
        std::erase_if(starts, [this](std::size_t joint) { return tree_.counts[joint] < 2; });
        if (starts.size() < 2 || starts.size() > 5) {
            return {};
        }
        const auto from = [this](const Vec3& origin) {
            return [this, origin](std::size_t start) { return (tree_.middles[start] - origin).norm(); };
        };
        std::ranges::sort(starts, {}, from(tree_.middles[std::ranges::min(starts, {}, from(placeOf(hand)))]));
        return starts;
    }

    void nameFingers(std::size_t hand, BodySide side) {
        std::array<JointLine, 5> starts;
        const auto partOf = [](std::size_t finger) {
            return static_cast<BodyPart>(static_cast<std::size_t>(BodyPart::Thumb) + finger);
        };
        for (std::size_t finger = 0; finger < starts.size(); ++finger) {
            starts.at(finger) = named(partOf(finger), hand);
        }
        const JointLine shaped = std::ranges::all_of(starts, &JointLine::empty) ? fingersByShape(hand) : JointLine();
        for (std::size_t finger = 0; finger < starts.size(); ++finger) {
            if (finger < shaped.size() || !starts.at(finger).empty()) {
                giveLine(tree_.lineFrom(shaped.empty() ? starts.at(finger).front() : shaped[finger]),
                         {partOf(finger), side}, 3);
            }
        }
    }

    /// The branches of a joint that lie on the plane of symmetry, and have no role anywhere.
    JointLine freeBranchesOf(std::size_t joint) const {
        JointLine branches = tree_.children[joint];
        std::erase_if(branches, [this](std::size_t child) {
            return symmetry_.opposites[child] != child || names_[child].isHelper ||
                   std::ranges::any_of(std::span(roles_).subspan(child, tree_.counts[child]), &Role::isUnique);
        });
        return branches;
    }

    std::optional<std::size_t> headOver(std::size_t chest) const {
        if (const JointLine heads = named(BodyPart::Head, chest); !heads.empty()) {
            return heads.front();
        }
        const JointLine branches = freeBranchesOf(chest);
        if (branches.empty()) {
            return std::nullopt;
        }
        const JointLine line =
            tree_.lineFrom(std::ranges::max(branches, {}, [this](std::size_t own) { return tree_.middles[own].y(); }));
        const auto fork =
            std::ranges::find_if(line, [this](std::size_t own) { return tree_.children[own].size() > 1; });
        const std::size_t before = tree_.joints[line.back()].parent;
        const bool endsInTip = (line.size() > 2 && tree_.boneTo(line.back()) > 1.5F * tree_.boneTo(before)) ||
                               (line.size() > 1 && names_[line.back()].part == BodyPart::Tip);
        const std::size_t last = endsInTip ? before : line.back();
        return fork == line.end() ? last : *fork;
    }

    void nameHead(std::size_t chest, std::size_t head) {
        give(head, {BodyPart::Head});
        giveLine(tree_.lineUnder(chest, head), {BodyPart::Neck});
        for (const std::size_t jaw : named(BodyPart::Jaw, head)) {
            giveOnce({jaw}, {BodyPart::Jaw});
        }
        const auto sideOf = [&](std::size_t joint) {
            return (tree_.middles[joint] - placeOf(head)).dot(symmetry_.left) > 0 ? BodySide::Left : BodySide::Right;
        };
        for (const std::size_t eye : named(BodyPart::Eye, head)) {
            giveOnce({eye}, {BodyPart::Eye, sideOf(eye)});
        }
        JointLine ears = named(BodyPart::Ear, head);
        std::ranges::copy_if(tree_.children[head], std::back_inserter(ears), [&](std::size_t child) {
            return symmetry_.opposites[child] != child && tree_.counts[child] > 1 &&
                   names_[child].part == BodyPart::None;
        });
        for (const std::size_t ear : ears) {
            giveOnce(tree_.lineFrom(ear), {BodyPart::Ear, sideOf(ear)});
        }
    }

    void giveOnce(const JointLine& line, const Role& role) {
        if (std::ranges::count(roles_, role) == 0) {
            giveLine(line, role);
        }
    }

    void nameTrunk() {
        const std::size_t hips = pairs_.front().root;
        roles_[hips] = {BodyPart::Hips};
        const JointLine heads = named(BodyPart::Head);
        const std::size_t fork = tree_.commonAncestor(hips, pairs_.back().root);
        const bool hasOnlyLegs = pairs_.size() == 1 && !heads.empty() && heads.front() > hips;
        const std::size_t chest = hasOnlyLegs ? tree_.joints[heads.front()].parent : pairs_.back().root;
        giveLine(tree_.lineUnder(fork, chest), {BodyPart::Spine});
        if (fork > 0) {
            give(0, {BodyPart::Root});
        }
        if (const std::optional<std::size_t> head = headOver(chest)) {
            nameHead(chest, *head);
        }
        JointLine tails = named(BodyPart::Tail);
        std::ranges::copy_if(freeBranchesOf(hips), std::back_inserter(tails), [&](std::size_t child) {
            return tree_.counts[child] > 1 &&
                   (tree_.middles[child] - placeOf(hips)).dot(symmetry_.forward()) < -0.05F * symmetry_.size;
        });
        for (const std::size_t tail : tails) {
            giveOnce(tree_.lineFrom(tail), {BodyPart::Tail});
        }
    }

    void nameTips() {
        for (std::size_t joint = 1; joint < roles_.size(); ++joint) {
            const Role& above = roles_[tree_.joints[joint].parent];
            if (roles_[joint].part == BodyPart::None && tree_.counts[joint] == 1 && above.isUnique() &&
                (names_[joint].part == BodyPart::Tip || (above.isFinger() && above.number == 3))) {
                roles_[joint] = {BodyPart::Tip};
            }
        }
    }

    Branches tree_;
    Symmetry symmetry_;
    std::vector<NameReading> names_;
    std::vector<LimbPair> pairs_;
    std::vector<Role> roles_;
};

} // namespace

bool reachesGround(const Branches& tree, float height) {
    return height < tree.box.min().y() + 0.22F * tree.box.sizes().y();
}

bool isUpright(const Branches& tree, const Vec3& hips, const Vec3& shoulders) {
    const Vec3 trunk = shoulders - hips;
    return trunk.y() > std::max(2 * std::hypot(trunk.x(), trunk.z()), 0.1F * tree.box.sizes().y());
}

std::vector<Role> guessRoles(std::span<const RestJoint> joints) {
    return RoleGuesser(joints).guess();
}

} // namespace inbetween
