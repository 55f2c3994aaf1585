#include "core/motion/limbs.h"

#include "core/motion/support.h"
#include "core/rigging/two_bone.h"

#include <map>

namespace inbetween {
namespace {

std::array<Link, 3> linksOfLimb(const Body& body, const BodyPose& pose, const Limb& limb) {
    std::array<Link, 3> links;
    Placing before;
    for (std::size_t index = 0; const std::size_t joint : {limb.top, limb.middle, limb.end}) {
        const Quat& above = pose[body.joints[joint].parent].rotation;
        links.at(index++) = {before.rotation.conjugate() * (pose[joint].place - before.place),
                             before.rotation.conjugate() * above, above.conjugate() * pose[joint].rotation,
                             body.joints[joint].limit};
        before = pose[joint];
    }
    return links;
}

Vec3 acrossOf(const Vec3& vector, const Vec3& along) {
    return (vector - vector.dot(along) * along).normalized();
}

/// The direction in which the middle of a relaxed limb stands out, when its end lies `along` from its top.
///
/// It is carried there by the least turn from a comfortable pose, so it flips only where no limb can go. A knee then
/// goes mostly with its foot, and an elbow partly so that the wrist stays straight.
Vec3 relaxedPole(const Body& body, const BodyPose& pose, std::size_t index, const Goal& goal, const Vec3& along) {
    const Limb& limb = body.anatomy.limbs[index];
    const Vec3 forward = body.anatomy.forward();
    if (limb.isLeg) {
        const Quat& trunk = pose[body.joints[limb.top].parent].rotation;
        const Vec3 rest = (body.joints[limb.end].rest - body.joints[limb.top].rest).normalized();
        const Vec3 byTrunk = turnBetween(trunk * rest, along) * (trunk * rest.cross(body.hinges[index]));
        const Vec3 byFoot = goal.rotation ? Vec3(along.cross(*goal.rotation * body.hinges[index])) : Vec3::Zero();
        return acrossOf(0.5F * byTrunk + byFoot, along);
    }
    std::size_t chest = body.joints[limb.top].parent;
    chest = body.anatomy.roles[chest].part == BodyPart::Shoulder ? body.joints[chest].parent : chest;
    const Quat& trunk = pose[chest].rotation;
    const Vec3 out = std::copysign(1.0F, body.anatomy.roles[limb.top].sign()) * body.anatomy.left;
    const Vec3 byTrunk =
        turnBetween(trunk * (out + forward), along) * (trunk * (0.42F * (out - forward) - 0.8F * Vec3::UnitY()));
    const Vec3 byHand = goal.rotation ? Vec3(*goal.rotation * -body.boneOf(limb.middle).normalized()) : Vec3::Zero();
    return acrossOf(byTrunk + 1.5F * byHand, along);
}

/// A correction of where a limb ends.
Placing mixedPlacing(const Placing& from, const Placing& to, float share) {
    return {from.place + share * (to.place - from.place), slerp(from.rotation, to.rotation, share)};
}

std::vector<Placing> replantedEnds(const BodyMotion& motion, const BodyMotion& original, std::size_t end,
                                   std::span<const Contact> contacts, std::size_t ease,
                                   const std::function<float(std::size_t)>& clearanceAt) {
    // Each is a shift, and a turn about the end itself.
    std::map<std::size_t, Placing> corrections;
    for (const Contact& contact : contacts) {
        std::size_t anchor = contact.last + 1 == motion.size() ? contact.last : (contact.first + contact.last) / 2;
        anchor = contact.first == 0 ? 0 : anchor;
        const Placing& was = original[anchor][end];
        Placing now = motion[anchor][end];
        now.place.y() -= clearanceAt(anchor);
        const Quat heading =
            fromAxisAngle({Vec3::UnitY(), twistAbout(now.rotation * was.rotation.conjugate(), Vec3::UnitY())});
        for (std::size_t frame = contact.first; frame <= contact.last; ++frame) {
            const Placing& own = original[frame][end];
            corrections[frame] = {now.place + heading * (own.place - was.place) - motion[frame][end].place,
                                  heading * own.rotation * motion[frame][end].rotation.conjugate()};
        }
    }
    std::vector<Placing> goals;
    goals.reserve(motion.size());
    for (std::size_t frame = 0; frame < motion.size(); ++frame) {
        const auto next = corrections.lower_bound(frame);
        Placing own = motion[frame][end];
        const auto addFaded = [&](const Placing& correction, std::size_t away, std::size_t room) {
            const float share =
                away == 0 ? 1 : fadeOut(static_cast<float>(away) / static_cast<float>(std::min(room, 3 * ease)));
            const Placing part = mixedPlacing({}, correction, share);
            own = {own.place + part.place, part.rotation * own.rotation};
        };
        const std::size_t before = next == corrections.begin() ? 0 : std::prev(next)->first;
        const std::size_t after = next == corrections.end() ? motion.size() - 1 : next->first;
        if (next != corrections.end()) {
            addFaded(next->second, after - frame, after - before);
        }
        if (next != corrections.begin()) {
            addFaded(std::prev(next)->second, frame - before, after - before);
        }
        goals.push_back(own);
    }
    return goals;
}

} // namespace

void solveLimb(const Body& body, BodyPose& pose, std::size_t limb, const Goal& goal, float naturalness) {
    const Limb& own = body.anatomy.limbs[limb];
    std::array<Link, 3> links = linksOfLimb(body, pose, own);
    LimbOptions options{.hinge = body.hinges[limb]};
    const Vec3 top = pose[own.top].place;
    const Vec3 whole = pose[own.end].place - top;
    if (const Vec3 along = (goal.place - top).normalized(); naturalness > 0 && !along.isZero(0) && !whole.isZero(0)) {
        const Vec3 kept = acrossOf(turnBetween(whole, along) * (poleOf(links, options.hinge) - top), along);
        const Vec3 relaxed = relaxedPole(body, pose, limb, goal, along);
        const float swivel = std::atan2(kept.cross(relaxed).dot(along), kept.dot(relaxed));
        options.pole = top + body.limbLength(own) * (fromAxisAngle({along, naturalness * swivel}) * kept);
    }
    solveTwoBone(links, goal, options);
    Placing placing;
    for (std::size_t index = 0; const std::size_t joint : {own.top, own.middle, own.end}) {
        placing = placing.next(links.at(index++));
        turnBranch(body, pose, joint, placing.rotation * pose[joint].rotation.conjugate());
    }
}

LimbGoals legGoalsOf(const Body& body, const BodyMotion& motion) {
    LimbGoals goals;
    for (const Limb& limb : body.anatomy.limbs) {
        std::vector<Placing>& own = goals.emplace_back();
        if (limb.isLeg) {
            std::ranges::transform(motion, std::back_inserter(own),
                                   [&](const BodyPose& pose) { return pose[limb.end]; });
        }
    }
    return goals;
}

void reachGoals(const Body& body, BodyMotion& motion, const LimbGoals& goals, int ease, float naturalness) {
    std::vector<float> drops(motion.size());
    for (std::size_t index = 0; index < goals.size(); ++index) {
        const Limb& limb = body.anatomy.limbs[index];
        for (std::size_t frame = 0; limb.isLeg && frame < goals[index].size(); ++frame) {
            const BodyPose& pose = motion[frame];
            drops[frame] = std::max(drops[frame], dropToReach(pose[limb.top].place, pose[limb.end].place,
                                                              goals[index][frame].place, body.limbLength(limb)));
        }
    }
    drops = spreadPeaks(drops, ease);
    for (std::size_t frame = 0; frame < motion.size(); ++frame) {
        shiftBody(body, motion[frame], -drops[frame] * Vec3::UnitY());
        for (std::size_t limb = 0; limb < goals.size(); ++limb) {
            if (!goals[limb].empty()) {
                solveLimb(body, motion[frame], limb, {goals[limb][frame].place, goals[limb][frame].rotation},
                          naturalness);
            }
        }
    }
}

void replant(const Body& body, BodyMotion& motion, const BodyMotion& original, const LimbContacts& contacts, int ease,
             const GroundHeight& ground) {
    LimbGoals goals(contacts.size());
    for (std::size_t limb = 0; limb < contacts.size(); ++limb) {
        if (!contacts[limb].empty()) {
            goals[limb] = replantedEnds(
                motion, original, body.anatomy.limbs[limb].end, contacts[limb], ease, [&](std::size_t frame) {
                    return ground && body.anatomy.limbs[limb].isLeg ? clearanceOf(body, motion[frame], limb, ground)
                                                                    : 0;
                });
        }
    }
    reachGoals(body, motion, goals, ease);
}

BodyPose mixPoses(const Body& body, const BodyPose& from, const BodyPose& to, float share) {
    if (share == 0 || share == 1) {
        return share == 0 ? from : to;
    }
    BodyPose pose =
        reposed(body, from, mixedPlacing(from[body.base], to[body.base], share).place, [&](std::size_t joint) {
            return slerp(localTurn(body, from, joint), localTurn(body, to, joint), share);
        });
    for (std::size_t limb = 0; limb < body.anatomy.limbs.size(); ++limb) {
        const std::size_t end = body.anatomy.limbs[limb].end;
        // An end that has gone far is on an arc, and is not planted.
        const float nearness = fadeOut((to[end].place - from[end].place).norm() / (0.2F * body.legLength()));
        if (const Placing goal = mixedPlacing(pose[end], mixedPlacing(from[end], to[end], share), nearness);
            nearness > 0) {
            solveLimb(body, pose, limb, {goal.place, goal.rotation});
        }
    }
    return pose;
}

} // namespace inbetween
