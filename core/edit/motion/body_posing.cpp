#include "core/edit/motion/body_posing.h"

#include "core/edit/motion/take.h"
#include "core/edit/rig/poses.h"
#include "core/evaluate/evaluator.h"
#include "core/features/framework/joint.h"
#include "core/motion/inertia.h"
#include "core/motion/line_of_action.h"
#include "core/motion/support.h"
#include "core/motion/whole_body.h"

namespace inbetween {
namespace {

/// A character as it stands, and what holds it there.
struct StandingBody {
    StandingBody(const Document& document, const EditContext& context, const Character& character,
                 const BodyPosing& posing)
        : body(bodyOf(document, context.request(), character)) {
        Placer placer(document, context.request());
        start = bodyPoseOf(placer, character);
        const Shared<Frame> scene =
            posing.scene ? posing.scene : Shared(Evaluator().evaluate(document, context.request()));
        goals.ground = groundOf(document, *scene, body, std::min(floorLevelOf(body, {&start, 1}), 0.0F));
        goals.balances = posing.balances;
        std::set<std::size_t> held;
        for (std::size_t joint = body.base; body.carries(body.base, joint); ++joint) {
            if (const std::optional<std::size_t> limb = body.limbOver(joint);
                document.object(character.joints[joint]).find<Joint>()->pinned) {
                held.insert(limb ? body.anatomy.limbs[*limb].end : joint);
            }
        }
        for (std::size_t limb = 0; limb < body.soles.size(); ++limb) {
            const Limb& own = body.anatomy.limbs[limb];
            const auto isInIk = [&](const IkChain& chain) {
                const auto* ik = chain.settings(document).as<Ik>();
                return ik && ik->end == posingObjectOf(document, character.joints[own.end]) &&
                       placer.numberAt(chain.channel("blend"), context.time) > 0.5F;
            };
            if (own.isLeg ? posing.plants && clearanceOf(body, start, limb, goals.ground) < touchingDistance(body)
                          : std::ranges::any_of(character.chains, isInIk)) {
                held.insert(own.end);
            }
        }
        for (const std::size_t joint : held) {
            goals.effectors.push_back(
                {joint,
                 {start[joint].place, body.limbOver(joint) ? std::optional(start[joint].rotation) : std::nullopt},
                 true});
        }
    }

    void release(std::size_t top) {
        std::erase_if(goals.effectors, [&](const Effector& own) { return body.carries(top, own.joint); });
    }

    void apply(Document& document, const EditContext& context, const Character& character, const BodyPose& pose) const {
        setBodyPose(document, context, character, start, pose);
        if (context.autoKey) {
            keyCharacter(document, context, character);
        }
    }

    Body body;
    BodyPose start;
    PoseGoals goals;
};

} // namespace

bool posesWholeBody(const Character& character, ObjectId joint) {
    const auto found = std::ranges::find(character.joints, joint);
    const BodyPart part = found == character.joints.end()
                              ? BodyPart::None
                              : character.anatomy.roles[found - character.joints.begin()].part;
    return character.anatomy.limbs.size() >= 2 &&
           (character.limbEndingAt(joint) || (part >= BodyPart::Hips && part <= BodyPart::Head));
}

float dragBody(Document& document, const EditContext& context, ObjectId joint, const Vec3& place,
               const BodyPosing& posing) {
    const Character character(document, context.request(), joint);
    const std::size_t dragged = jointPosedBy(document, character, joint);
    StandingBody standing(document, context, character, posing);
    const auto reach = [&](std::size_t own, const Vec3& goal) {
        std::erase_if(standing.goals.effectors, [own](const Effector& other) { return other.joint == own; });
        standing.goals.effectors.push_back({own, {goal}});
    };
    reach(dragged, place);
    if (const std::size_t other = character.anatomy.opposites[dragged]; posing.mirrors && other != dragged) {
        const Vec3 left = standing.start[character.anatomy.hips].rotation * character.anatomy.left;
        const Vec3 shift = place - standing.start[dragged].place;
        reach(other, standing.start[other].place + shift - 2 * shift.dot(left) * left);
    }
    const BodyPose pose = solveWholeBody(standing.body, standing.start, standing.goals);
    standing.apply(document, context, character, pose);
    return (pose[dragged].place - place).norm();
}

void carryBody(Document& document, const EditContext& context, const Character& character, const Vec3& shift,
               float angle, const BodyPosing& posing) {
    StandingBody standing(document, context, character, posing);
    const Body& body = standing.body;
    BodyPose pose = standing.start;
    turnBranch(body, pose, body.base, fromAxisAngle({pose[body.anatomy.hips].rotation * body.anatomy.left, angle}));
    shiftBody(body, pose, centreOfMass(body, standing.start) + shift - centreOfMass(body, pose));
    standing.release(body.base);
    standing.apply(document, context, character, solveWholeBody(body, pose, standing.goals));
}

void poseAlongStroke(Document& document, const EditContext& context, ObjectId part, const Polyline& stroke,
                     const Vec3& normal, const BodyPosing& posing) {
    const Character character(document, context.request(), part);
    StandingBody standing(document, context, character, posing);
    const Body& body = standing.body;
    const JointLine line = actionLineOf(body, jointPosedBy(document, character, part));
    BodyPose pose = standing.start;
    followStroke(body, pose, line, stroke, normal);
    if (line.front() != body.anatomy.hips) {
        standing.release(line.front());
    }
    // The trunk keeps the shape that it was given, and moves as a whole to keep its balance.
    Body stiff = body;
    std::ranges::for_each(stiff.joints, [](BodyJoint& joint) { joint.stiffness = 1; });
    const Vec3 lean = levelled(centreOfMass(body, pose) - centreOfMass(body, standing.start));
    if (posing.balances && !standing.goals.effectors.empty()) {
        shiftBody(body, pose, -lean);
    }
    standing.goals.balances = false;
    standing.apply(document, context, character, solveWholeBody(stiff, pose, standing.goals));
}

std::size_t jointPosedBy(const Document& document, const Character& character, ObjectId object) {
    const auto* control = document.object(object).find<RigControl>();
    if (const std::optional<std::size_t> joint =
            control && control->part != BodyPart::Root ? character.anatomy.find(*control) : std::nullopt) {
        return *joint;
    }
    for (const IkChain& chain : character.chains) {
        const auto* ik = chain.settings(document).as<Ik>();
        object = ik && (ik->target == object || ik->pole == object) ? ik->end : object;
    }
    const auto found = std::ranges::find(character.joints, object);
    return found == character.joints.end() ? character.anatomy.hips : found - character.joints.begin();
}

ObjectIds leadingJoints(const Character& character) {
    const Anatomy& anatomy = character.anatomy;
    ObjectIds joints;
    std::ranges::transform(anatomy.limbs, std::back_inserter(joints),
                           [&](const Limb& limb) { return character.joints[limb.end]; });
    for (const BodyPart part : {BodyPart::Hips, BodyPart::Spine, BodyPart::Head}) {
        if (const JointLine line = anatomy.line(part); !line.empty() && anatomy.limbs.size() >= 2) {
            joints.push_back(character.joints[line.back()]);
        }
    }
    return joints;
}

} // namespace inbetween
