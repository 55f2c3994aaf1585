#include "core/edit/rig/reaching.h"

#include "core/features/framework/joint.h"
#include "core/features/rig/twist_joint.h"
#include "core/math/affine.h"
#include "core/rigging/long_chains.h"
#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

std::size_t topOfReach(const Document& document, const Character& character, std::size_t joint) {
    const auto isPinned = [&](std::size_t own) { return document.object(character.joints[own]).find<Joint>()->pinned; };
    const auto branches = [&](std::size_t own) {
        std::size_t children = 0;
        for (std::size_t other = own + 1; other < character.shape.size(); ++other) {
            const bool twists = document.object(character.joints[other]).find<TwistJoint>();
            children += character.shape[other].parent == own && !twists ? 1 : 0;
        }
        return children > 1;
    };
    const Limb* limb = character.limbEndingAt(character.joints[joint]);
    std::size_t top = character.shape[joint].parent;
    while (top != 0 && !isPinned(top) && !branches(top) && !branches(character.shape[top].parent) &&
           (!limb || top != limb->top)) {
        top = character.shape[top].parent;
    }
    return top;
}

} // namespace

void addReach(WantedWorlds& wanted, const Document& document, Placer& placer, const Character& character,
              ObjectId joint, const Goal& goal) {
    const Eigen::Translation3f shift(goal.place - placer.pivotOf(joint));
    for (const IkChain& chain : character.chains) {
        if (const auto* ik = chain.settings(document).as<Ik>();
            ik && ik->end == posingObjectOf(document, joint) && placer.exists(ik->target) &&
            placer.numberAt(chain.channel("blend"), placer.time()) > 0.5F) {
            wanted[ik->target] = shift * placer.worldOf(ik->target);
            return;
        }
    }
    const auto own = static_cast<std::size_t>(std::ranges::find(character.joints, joint) - character.joints.begin());
    if (own == 0 || own == character.anatomy.hips) {
        wanted[joint] = shift * placer.worldOf(joint);
        return;
    }
    addPosedChain(wanted, document, placer, character.joints[topOfReach(document, character, own)], joint,
                  [&](std::span<Link> chain) {
                      if (chain.size() == 3 && chain[0].stiffness + chain[1].stiffness == 0) {
                          solveTwoBone(chain, goal, {.hinge = hingeOf(chain, character.frontOf(joint))});
                      } else {
                          solveChain(chain, goal, ChainMethod::Jacobian);
                      }
                  });
}

void dragJoint(Document& document, const EditContext& context, ObjectId joint, const Vec3& place) {
    const Document start = document;
    const Character character(start, context.request(), joint);
    Placer first(start, context.request());
    ObjectIds pins = character.joints;
    std::erase_if(pins, [&](ObjectId id) { return id == joint || !start.object(id).find<Joint>()->pinned; });
    const auto isInPlace = [&](const Document& posed, ObjectId pin) {
        return (Placer(posed, context.request()).pivotOf(pin) - first.pivotOf(pin)).norm() <=
               2e-4F * character.anatomy.size;
    };
    const auto attempt = [&](float share) {
        Document posed = start;
        const auto reach = [&](ObjectId id, const Goal& goal) {
            poseObjects(posed, context, {}, [&](Placer& before) {
                WantedWorlds wanted;
                addReach(wanted, start, before, character, id, goal);
                return wanted;
            });
        };
        reach(joint, {first.pivotOf(joint) + share * (place - first.pivotOf(joint))});
        for (const ObjectId pin : pins) {
            if (!isInPlace(posed, pin)) {
                reach(pin, {first.pivotOf(pin), decompose(first.worldOf(pin)).rotation});
            }
        }
        const bool holds = std::ranges::all_of(pins, [&](ObjectId pin) { return isInPlace(posed, pin); });
        document = holds ? posed : document;
        return holds;
    };
    if (!attempt(1)) {
        float share = 0;
        for (int halving = 1; halving <= 8; ++halving) {
            share += attempt(share + std::ldexp(1.0F, -halving)) ? std::ldexp(1.0F, -halving) : 0;
        }
    }
}

} // namespace inbetween
