#include "core/edit/dynamics/physical_keys.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/keys/keys.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/rig/baking.h"
#include "core/edit/rig/character.h"
#include "core/edit/rig/switching.h"
#include "core/edit/values.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/evaluate/values.h"
#include "core/features/simulation/ragdoll.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

std::vector<double> arcTimes(const Track& track, const Channel& channel, const KeySelection& chosen, double now) {
    if (const auto own = chosen.find(channel); own != chosen.end() && anyComponent(own->second).size() > 1) {
        return anyComponent(own->second);
    }
    const std::optional<double> after = keyBeside(track, now, true);
    const std::optional<double> before = after ? keyBeside(track, *after, false) : std::nullopt;
    return before ? std::vector{*before, *after} : std::vector<double>();
}

/// A parabola is a cubic whose end slopes differ by the acceleration times the span.
void setParabola(Curve& curve, std::array<Key, 2> ends, float acceleration) {
    auto& [from, to] = ends;
    for (Key& end : ends) {
        end = keyAt(curve.keys, end.time) ? curve.keys[*keyAt(curve.keys, end.time)] : end;
        end.tangents = Tangents::Broken;
    }
    const auto seconds = static_cast<float>(to.time - from.time);
    from.interpolation = Interpolation::Bezier;
    from.out = {(to.value - from.value) / seconds - acceleration * seconds / 2};
    to.in = {from.out.slope + acceleration * seconds};
    // In place, since a take may have an arc between every two of its keys.
    const auto first = std::ranges::lower_bound(curve.keys, from.time - sameTime, {}, &Key::time);
    const auto last = std::ranges::upper_bound(curve.keys, to.time + sameTime, {}, &Key::time);
    if (last - first == 2) {
        std::ranges::copy(ends, first);
    } else {
        curve.keys.edit().insert(curve.keys.edit().erase(first, last), ends.begin(), ends.end());
    }
}

} // namespace

void bakeSimulation(Document& document, const EditContext& context, std::span<const ObjectId> objects,
                    Progress& progress) {
    const Document before = withKeysAlone(document);
    ObjectIds moved;
    std::vector<Channel> switches;
    ObjectIds tops(objects.begin(), objects.end());
    for (const ObjectId id : objects) {
        if (const auto* ragdoll = before.object(id).find<Ragdoll>(); ragdoll && before.objects.find(ragdoll->hips)) {
            tops.push_back(ragdoll->hips);
        }
    }
    for (const ObjectId id : withDescendants(before, tops)) {
        for (const Feature& feature : before.object(id).features) {
            const FeatureType& type = typeOf(feature);
            // A feature that poses a chain names its end first.
            if (const ObjectId end = type.solve ? feature.settings.namedObjects().front() : id;
                !type.bakeSwitch.empty() && end && isWithin(before, end, id)) {
                std::ranges::copy(lineBetween(before, id, end), std::back_inserter(moved));
                switches.push_back({id, feature.id, std::string(type.bakeSwitch)});
            }
        }
    }
    if (moved.empty()) {
        throw Error("Select rigid bodies, or joints that are simulated. Nothing else can become keys.");
    }
    const FrameRange range = before.clip(context.clip).range;
    const std::vector<IkChain> chains = chainsAmong(before, moved);
    const EditContext posed{.clip = context.clip, .layer = context.layer};
    poseObjects(document, posed, range, [&](Placer& animated) {
        const Request request{context.clip, animated.time()};
        simulateFor(before, request, progress);
        progress.report((before.rate.frameAt(request.time) - range.first) / range.count());
        Placer simulated(before, request);
        WantedWorlds wanted;
        std::ranges::for_each(moved, [&](ObjectId id) { wanted[id] = simulated.worldOf(id); });
        addPosingControls(wanted, before, animated, chains);
        return wanted;
    });
    for (const Channel& channel : switches) {
        forgetInClip(document, context.clip, channel);
        setNumbers(document, posed, channel, Vec4::Zero());
    }
}

void makeBallistic(Document& document, const EditContext& context, std::span<const ObjectId> objects,
                   const KeySelection& chosen) {
    for (const ObjectId object : objects) {
        const Channel channel = transformChannel(object, "position");
        const Track* found = layerOf(document, context).find(channel);
        const std::vector<double> times =
            found ? arcTimes(*found, channel, chosen, context.time) : std::vector<double>();
        if (times.empty()) {
            throw Error("Put the playhead between two position keys of %1, or select them.",
                        inQuotes(document.object(object).name));
        }
        if (found->locked) {
            throw Error("The position keys of %1 are locked.", inQuotes(document.object(object).name));
        }
        Track track = *found;
        for (std::size_t arc = 1; arc < times.size(); ++arc) {
            context.progress.reach(arc, times.size());
            const Request from = context.request().at(times[arc - 1]);
            const Vec3 gravity =
                safeInverse(parentSpaceAt(document, from, object)).linear() * gravityAt(document, from);
            const Vec4 start = numbersAt(document, from, channel);
            const Vec4 end = numbersAt(document, from.at(times[arc]), channel);
            for (int axis = 0; axis < 3; ++axis) {
                setParabola(track.curves[axis],
                            {Key{.time = from.time, .value = start[axis]}, Key{.time = times[arc], .value = end[axis]}},
                            gravity[axis]);
            }
        }
        refreshTrack(track);
        setTrack(document, context, channel, std::move(track));
    }
}

Vec3 gravityAt(const Document& document, const Request& request) {
    const SimulationMembers byType = simulationMembersOf(document);
    Placer placer(document, request);
    RevisionCache<std::size_t> hashes;
    Forces forces = SolverInputReader(document, request.clip, byType, placer, SolverOrder::Rigid, hashes).forces();
    std::erase_if(forces.all, [](const Force& force) { return force.settings.kind != ForceKind::Gravity; });
    return forces.at(Vec3::Zero()).acceleration;
}

} // namespace inbetween
