#include "core/edit/rig/retargeting.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/objects.h"
#include "core/edit/rig/baking.h"
#include "core/edit/rig/switching.h"
#include "core/edit/scene/clips.h"
#include "core/evaluate/values.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// The size and the place of a skeleton are those of its hind legs, or of all of it if it has none.
struct Stance {
    explicit Stance(const Character& character) : length(character.anatomy.size), sockets{character.anatomy.hips} {
        const std::vector<Limb>& limbs = character.anatomy.limbs;
        if (limbs.size() >= 2 && limbs[1].isLeg) {
            const auto placeOf = [&](std::size_t joint) { return character.shape[joint].place; };
            length = (placeOf(limbs[0].top) - placeOf(limbs[0].middle)).norm() +
                     (placeOf(limbs[0].middle) - placeOf(limbs[0].end)).norm();
            sockets = {limbs[0].top, limbs[1].top};
            ankles = {limbs[0].end, limbs[1].end};
        }
    }

    Vec3 pelvis(const std::function<Vec3(std::size_t)>& placeOf) const {
        return (placeOf(sockets.front()) + placeOf(sockets.back())) / 2;
    }

    float length;
    std::vector<std::size_t> sockets;
    std::vector<std::size_t> ankles{};
};

class Retargeter {
public:
    Retargeter(const Character& character, const SourceMotion& performance, const JointMatch& match, Footing footing)
        : character_(&character), performance_(&performance), match_(&match), own_(character),
          other_(performance.actor), facing_(lookRotation(character.anatomy.forward()) *
                                             lookRotation(performance.actor.anatomy.forward()).conjugate()),
          alignments_(match.size(), Quat::Identity()), scale_(other_.length > 0 ? own_.length / other_.length : 1) {
        std::ranges::for_each(character.anatomy.limbs, [this](const Limb& limb) { align(limb); });
        const Request start{performance.clip,
                            performance.document.rate.timeOf(performance.document.clip(performance.clip).range.first)};
        Placer first(performance.document, footing == Footing::AtRest ? atRest(start) : start);
        origin_ = other_.pelvis([&](std::size_t joint) { return first.pivotOf(performance.actor.joints[joint]); });
        home_ = own_.pelvis([&](std::size_t joint) { return character.shape[joint].place; });
        if (!own_.ankles.empty() && !other_.ankles.empty()) {
            origin_.y() = footing == Footing::AtRest ? performance.actor.shape[other_.ankles.front()].place.y()
                                                     : plantedAnkleHeight();
            home_.y() = character.shape[own_.ankles.front()].place.y();
        }
    }

    WantedWorlds at(double time) const {
        const Character& actor = performance_->actor;
        Placer posed(performance_->document, {performance_->clip, time});
        std::vector<Affine> worlds;
        for (std::size_t joint = 0; joint < match_->size(); ++joint) {
            const std::size_t parent = character_->shape[joint].parent;
            const Affine& rest = character_->rest[joint];
            Affine& world =
                worlds.emplace_back(joint == 0 ? rest : worlds[parent] * safeInverse(character_->rest[parent]) * rest);
            if (const std::optional<std::size_t> source = (*match_)[joint]) {
                const Quat turn = decompose(posed.worldOf(actor.joints[*source])).rotation *
                                  decompose(actor.rest[*source]).rotation.conjugate();
                world.linear() =
                    (facing_ * turn * facing_.conjugate() * alignments_[joint]).toRotationMatrix() * rest.linear();
            }
        }
        const Vec3 travel =
            other_.pelvis([&](std::size_t joint) { return posed.pivotOf(actor.joints[joint]); }) - origin_;
        const Vec3 shift = home_ + scale_ * (facing_ * travel) -
                           own_.pelvis([&](std::size_t joint) -> Vec3 { return worlds[joint].translation(); });
        WantedWorlds wanted;
        std::vector<bool> travels;
        for (std::size_t joint = 0; joint < worlds.size(); ++joint) {
            travels.push_back(joint == character_->anatomy.hips ||
                              character_->anatomy.roles[joint].part == BodyPart::Spine ||
                              (joint > 0 && travels[character_->shape[joint].parent]));
            wanted[character_->joints[joint]] =
                Eigen::Translation3f(travels.back() ? shift : Vec3::Zero()) * worlds[joint];
        }
        return wanted;
    }

private:
    /// Takes a limb from its own rest pose to the performer's. A hand with no fingers goes with its arm, and a foot
    /// only leans with its leg, since both skeletons' feet are flat at rest.
    void align(const Limb& limb) {
        const auto alignment = [this](std::size_t from, std::size_t to, const Vec3& ignored) {
            const std::optional<std::size_t> start = (*match_)[from];
            const std::optional<std::size_t> end = (*match_)[to];
            if (!start || !end || start == end) {
                return Quat::Identity();
            }
            const Vec3 own = character_->shape[to].place - character_->shape[from].place;
            const Vec3 other =
                facing_ * (performance_->actor.shape[*end].place - performance_->actor.shape[*start].place);
            return turnBetween(own - own.dot(ignored) * ignored, other - other.dot(ignored) * ignored);
        };
        alignments_[limb.top] = alignment(limb.top, limb.middle, Vec3::Zero());
        alignments_[limb.middle] = alignment(limb.middle, limb.end, Vec3::Zero());
        alignments_[limb.end] = limb.isLeg ? alignment(limb.top, limb.end, character_->anatomy.forward())
                                           : palmAlignment(limb).value_or(alignments_[limb.middle]);
        for (std::size_t joint = limb.end + 1;
             joint < alignments_.size() && character_->shape[joint].parent >= limb.end; ++joint) {
            const Role& role = character_->anatomy.roles[joint];
            const Quat& above = alignments_[character_->shape[joint].parent];
            const auto bones =
                role.isFinger() ? bonesBetween(role, {role.part, role.side, role.number + 1}) : std::nullopt;
            alignments_[joint] = bones ? turnBetween(above * bones->first, bones->second) * above : above;
        }
    }

    /// From one role to another in each rest pose, if both have them. The performer's is turned to face the same way.
    std::optional<std::pair<Vec3, Vec3>> bonesBetween(const Role& from, const Role& to) const {
        const std::optional<std::size_t> start = character_->anatomy.find(from);
        const std::optional<std::size_t> end = character_->anatomy.find(to);
        if (!start || !end || !(*match_)[*start] || !(*match_)[*end]) {
            return std::nullopt;
        }
        const std::vector<RestJoint>& other = performance_->actor.shape;
        const std::pair<Vec3, Vec3> bones(character_->shape[*end].place - character_->shape[*start].place,
                                          facing_ * (other[*(*match_)[*end]].place - other[*(*match_)[*start]].place));
        return bones.first.isZero(1e-7F) || bones.second.isZero(1e-7F) ? std::nullopt : std::optional(bones);
    }

    /// By the knuckles, where both hands have fingers, since one may rest palm down and the other palm forward.
    std::optional<Quat> palmAlignment(const Limb& arm) const {
        const Role& hand = character_->anatomy.roles[arm.end];
        const auto index = bonesBetween(hand, hand.as(BodyPart::IndexFinger));
        for (const BodyPart part : {BodyPart::LittleFinger, BodyPart::RingFinger, BodyPart::MiddleFinger}) {
            if (const auto outer = bonesBetween(hand, hand.as(part)); index && outer) {
                return lookRotation(index->second + outer->second, (index->second - outer->second).normalized()) *
                       lookRotation(index->first + outer->first, (index->first - outer->first).normalized())
                           .conjugate();
            }
        }
        return std::nullopt;
    }

    float plantedAnkleHeight() const {
        const Document& source = performance_->document;
        const FrameRange range = source.clip(performance_->clip).range;
        std::vector<float> heights;
        for (int frame = range.first; frame <= range.last; frame += 1 + range.count() / 200) {
            Placer posed(source, {performance_->clip, source.rate.timeOf(frame)});
            heights.push_back(std::min(posed.pivotOf(performance_->actor.joints[other_.ankles[0]]).y(),
                                       posed.pivotOf(performance_->actor.joints[other_.ankles[1]]).y()));
        }
        std::ranges::sort(heights);
        return heights[heights.size() / 10];
    }

    const Character* character_;
    const SourceMotion* performance_;
    const JointMatch* match_;
    Stance own_;
    Stance other_;
    Quat facing_;
    std::vector<Quat> alignments_;
    float scale_;
    Vec3 origin_; ///< The place in the performance that becomes `home_`.
    Vec3 home_;
};

} // namespace

JointMatch matchJoints(const Character& character, const Character& actor) {
    JointMatch match = matchRoles(character.anatomy, actor.anatomy);
    for (std::size_t joint = 0; joint < match.size(); ++joint) {
        const auto same = std::ranges::find(actor.shape, character.shape[joint].name, &RestJoint::name);
        if (!match[joint] && same != actor.shape.end()) {
            match[joint] = same - actor.shape.begin();
        }
    }
    return match;
}

std::function<WantedWorlds(double)> retargeted(const Character& character, const SourceMotion& performance,
                                               const JointMatch& match, Footing footing) {
    return
        [retargeter = Retargeter(character, performance, match, footing)](double time) { return retargeter.at(time); };
}

ClipId retarget(Document& document, const Character& character, const SourceMotion& performance,
                const JointMatch& match, ProgressSpan progress) {
    const Clip& source = performance.document.clip(performance.clip);
    const FrameRange range{
        1,
        1 + static_cast<int>(document.rate.frameAt(performance.document.rate.timeOf(source.range.count() - 1)) + 1e-6)};
    std::set<std::string> taken;
    std::ranges::transform(document.clips, std::inserter(taken, taken.end()), &Clip::name);
    const EditContext context{.clip = document.add(Clip{.name = uniqueName(taken, source.name), .range = range}),
                              .progress = progress};
    retargetInto(document, context, character, performance, match, Footing::Found);
    return context.clip;
}

void retargetInto(Document& document, const EditContext& context, const Character& character,
                  const SourceMotion& performance, const JointMatch& match, Footing footing) {
    if (std::ranges::none_of(match, [](const auto& source) { return source.has_value(); })) {
        throw Error("No joint is matched.");
    }
    const FrameRange range = document.clip(context.clip).range;
    const double start = performance.document.rate.timeOf(performance.document.clip(performance.clip).range.first);
    const std::size_t steps = character.chains.empty() ? 1 : 3;
    const SourceMotion keyed{withKeysAlone(performance.document), performance.clip, performance.actor};
    const Retargeter retargeter(character, keyed, match, footing);
    const double first = document.rate.timeOf(range.first);
    const std::vector<IkChain>& chains = character.chains;
    for (std::size_t chain = 0; chain < chains.size(); ++chain) {
        switchToFk(document, context.step(0, steps).step(chain, chains.size()), chains[chain], range);
    }
    poseObjects(document, context.step(steps / 2, steps), range,
                [&](Placer& before) { return retargeter.at(start + before.time() - first); });
    for (std::size_t chain = 0; chain < chains.size(); ++chain) {
        const auto* ik = chains[chain].settings(document).as<Ik>();
        if (ik && document.objects.find(ik->target) && ik->blend > 0) {
            switchToIk(document, context.step(2, steps).step(chain, chains.size()), chains[chain], range);
        }
    }
}

} // namespace inbetween
