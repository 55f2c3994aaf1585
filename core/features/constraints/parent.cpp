#include "core/features/constraints/parent.h"

#include "core/animation/curve.h"
#include "core/base/error.h"
#include "core/math/affine.h"

namespace inbetween {

Affine Parent::carry(const Affine& space, const FeatureContext& context) const {
    SceneQuery& now = context.query;
    const Channel channel = context.channel("holder");
    const auto holderAt = [&](double time) { return std::lround(now.numberAt(channel, time)); };
    const auto poseOf = [&](long number, SceneQuery& query) -> Affine {
        if (number == 0) {
            return &query == &now ? space : query.spaceOf(context.object, context.feature);
        }
        if (std::cmp_greater(number, holders.size()) || !query.exists(holders[number - 1])) {
            throw Error("An object that holds this one has been deleted.");
        }
        return query.worldOf(holders[number - 1]);
    };

    const std::vector<double> times = now.keyTimes(channel);
    const std::unique_ptr<SceneQuery> start = now.at(times.empty() ? now.startTime() : times.front());
    long holding = holderAt(start->time());
    // The object's space as its holder sees it.
    Affine grip = holding == 0 ? Affine::Identity() : Affine(safeInverse(poseOf(holding, *start)) * poseOf(0, *start));
    for (const double time : times) {
        if (time > now.time() + sameTime) {
            break;
        }
        if (const long next = holderAt(time); next != holding) {
            const std::unique_ptr<SceneQuery> then = now.at(time);
            grip = safeInverse(poseOf(next, *then)) * poseOf(holding, *then) * grip;
            holding = next;
        }
    }
    return poseOf(holding, now) * grip;
}

Schema Parent::describe() {
    return constraintSchema<Parent>(
        "parent", "Parent",
        {property<&Parent::holders>("holders", "Holders", "The objects that ever hold it").unlisted(),
         property<&Parent::holder>("holder", "Held by", "What carries it from this frame on")
             .editedBy("holder")
             .atLeast(0)
             .inSteps()});
}

} // namespace inbetween
