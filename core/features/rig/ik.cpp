#include "core/features/rig/ik.h"

#include "core/base/error.h"
#include "core/features/framework/constraint.h"
#include "core/features/rig/foot_roll.h"
#include "core/math/affine.h"
#include "core/rigging/long_chains.h"
#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

template <class T>
Schema chainSchema(std::string_view key, std::string_view label, std::vector<Property> properties) {
    properties.insert(properties.begin(),
                      {property<&ChainPoser::blend, T>("blend", "IK blend",
                                                       "At 0 the joints' own keys pose the chain, and at 1 IK does")
                           .between(0, 1)
                           .inPose(),
                       property<&ChainPoser::end, T>("end", "Ends at", "The last joint of the chain")
                           .naming({ObjectKind::Joint, ObjectKind::Empty})
                           .asOutput()});
    return schema<T>(key, label, std::move(properties));
}

} // namespace

void ChainPoser::pose(const ChainContext& context, const std::function<void(std::span<Link>)>& solve) const {
    requireTarget(context, end, translatable("Choose the joint that the chain ends at."));
    context.poseChain(end, [&](std::span<Link> chain) {
        const std::vector<Link> forward = blend < 1 ? std::vector(chain.begin(), chain.end()) : std::vector<Link>();
        solve(chain);
        for (std::size_t index = 0; index < forward.size(); ++index) {
            chain[index].turn = chain[index].limit(slerp(forward[index].turn, chain[index].turn, blend));
            chain[index].offset = forward[index].offset + blend * (chain[index].offset - forward[index].offset);
        }
    });
}

void Ik::solve(const ChainContext& context) const {
    if (blend == 0) {
        return;
    }
    SceneQuery& query = context.query;
    requireTarget(context, target, translatable("Choose a target."));
    const auto* foot = query.find<FootRoll>(target);
    const Affine held = foot ? query.worldOf(target) * foot->matrix() : query.worldOf(target);
    const Quat rotation = decompose(held).rotation;
    const Goal goal{foot ? held.translation() : query.pivotOf(target),
                    turnsEnd ? std::optional(rotation * grip.normalized()) : std::nullopt};
    const LimbOptions options{isTwoBone() && query.exists(pole) ? std::optional(query.pivotOf(pole)) : std::nullopt,
                              hinge, softness, stretches};
    pose(context, [&](std::span<Link> chain) {
        if (isTwoBone() && chain.size() != 3) {
            throw Error("The two-bone solver needs a chain of just two bones. Choose another solver.");
        }
        isTwoBone() ? solveTwoBone(chain, goal, options)
                    : solveChain(chain, goal, static_cast<ChainMethod>(static_cast<int>(solver) - 1));
        const bool lags = isTwoBone() && softness > 0 && (goal.place - chain.front().offset).norm() <= lengthOf(chain);
        if ((endOf(chain).place - goal.place).norm() > (2e-3F + (lags ? softness : 0)) * lengthOf(chain)) {
            context.warn(translate(outOfReach));
        }
    });
    if (foot && turnsEnd && foot->toeBend() > 0 && query.exists(toe)) {
        context.poseChain(toe, [&](std::span<Link> chain) {
            const Quat back = fromAxisAngle({rotation * Vec3::UnitX(), -blend * foot->toeBend()});
            orientLink(chain.back(), endOf(chain.first(chain.size() - 1)), back * endOf(chain).rotation);
        });
    }
}

Schema Ik::describe() {
    return chainSchema<Ik>(
        "ik", "IK",
        {property<&Ik::solver>("solver", "Solver", "Two bones for a limb. The others take any chain")
             .oneOf({{"twoBones", "Two bones"}, {"jacobian", "Jacobian"}, {"fabrik", "FABRIK"}, {"ccd", "CCD"}}),
         property<&Ik::target>("target", "Target", "What the end reaches for"),
         property<&Ik::pole>("pole", "Pole", "What the knee or elbow points at").when<&Ik::isTwoBone>(),
         property<&Ik::softness>("softness", "Soft reach",
                                 "The share of its reach over which it slows, so that it does not snap straight")
             .between(0, 0.5F)
             .when<&Ik::isTwoBone>(),
         property<&ChainPoser::stretches, Ik>("stretches", "Stretch", "Whether the bones lengthen to reach")
             .when<&Ik::isTwoBone>(),
         property<&Ik::turnsEnd>("turnsEnd", "Turn the end", "Whether the last joint turns with the target"),
         property<&Ik::grip>("grip", "Grip", "From the target's axes to the end's").unlisted().unkeyed(),
         property<&Ik::hinge>("hinge", "Hinge", "What a straight limb bends about").unlisted().unkeyed(),
         property<&Ik::toe>("toe", "Toe", "The joint that stays flat as the foot rolls")
             .naming({ObjectKind::Joint, ObjectKind::Empty})
             .asOutput()
             .unlisted()});
}

void SplineIk::solve(const ChainContext& context) const {
    if (blend > 0) {
        requireTarget(context, path, translatable("Choose a path."));
        const Rail& rail = *context.query.courseOf(path).rail;
        pose(context, [&](std::span<Link> chain) { layChainAlong(chain, rail, stretches, twist); });
    }
}

Schema SplineIk::describe() {
    return chainSchema<SplineIk>(
        "splineIk", "Spline IK",
        {property<&SplineIk::path>("path", "Path", "The curve that the chain lies along").naming({ObjectKind::Path}),
         property<&ChainPoser::stretches, SplineIk>("stretches", "Stretch",
                                                    "Whether the chain takes the length of the path"),
         property<&SplineIk::twist>("twist", "Twist", "The turn between its two ends").in(Unit::Radians)});
}

} // namespace inbetween
