#include "core/edit/characters/spaces.h"

#include "core/document/working_state.h"
#include "core/edit/objects.h"
#include "core/edit/rig/switching.h"
#include "core/edit/values.h"
#include "core/evaluate/queries/loops.h"
#include "core/evaluate/values.h"
#include "core/features/rig/space.h"

namespace inbetween {
namespace {

/// The number of the space that follows an object. It is added if the control lacks it.
int spaceFollowing(Document& document, const Request& request, ObjectId control, ObjectId followed) {
    const Document before = document;
    Placer rest(before, atRest(request));
    if (!before.object(control).find<Space>()) {
        addFeature(document, control, Space{.grips = Buffer(std::vector{rest.parentSpaceOf(control)})});
    }
    const Feature feature = *document.object(control).featureOf<Space>();
    const Space& space = *feature.settings.as<Space>();
    if (!followed || followed == before.object(control).parent) {
        return followed ? Space::ofParent : Space::ofWorld;
    }
    ObjectIds targets = space.targets.copy();
    if (std::ranges::count(targets, followed) == 0) {
        std::vector<Affine> grips = space.grips.copy();
        targets.push_back(followed);
        grips.resize(targets.size(), rest.parentSpaceOf(control));
        grips.push_back(safeInverse(rest.worldOf(followed)) * rest.parentSpaceOf(control));
        setStored(document, {control, feature.id, "targets"}, ObjectList(targets));
        setStored(document, {control, feature.id, "grips"}, Buffer(grips));
        refuseLoops(document, before);
    }
    return Space::firstTarget + static_cast<int>(std::ranges::find(targets, followed) - targets.begin());
}

/// Puts a control where its own transform had it in an earlier document, before any constraint that turns it further.
Poser asBefore(const Document& before, const EditContext& context, ObjectId control) {
    return [before, request = context.request(), control](Placer& now) {
        const Request then = request.at(now.time());
        return WantedWorlds{
            {control, parentSpaceAt(before, then, control) * transformAt(before, then, control).matrix()}};
    };
}

/// The times of a control's keys from now until its next switch, with one added on the frame before that.
std::set<double> pinUntilNextSwitch(Document& document, const EditContext& context, const Channel& space) {
    const Track* switches = layerOf(document, context).find(space);
    const std::optional<double> next = switches ? keyBeside(*switches, context.time, true) : std::nullopt;
    std::set times{context.time};
    const double last = next ? *next - document.rate.timeOf(1) : HUGE_VAL;
    if (next && last > context.time + sameTime) {
        times.insert(last);
    }
    const std::vector<Channel> channels = poseChannels(document, space.object);
    for (const Channel& channel : channels) {
        pinCurve(document, context, channel);
        const Track* track = layerOf(document, context).find(channel);
        for (auto time = track ? keyBeside(*track, context.time, true) : std::nullopt; time && *time < last - sameTime;
             time = keyBeside(*track, *time, true)) {
            times.insert(*time);
        }
    }
    for (const Channel& channel : channels) {
        std::ranges::for_each(times, [&](double time) { pinCurve(document, context.at(time), channel); });
        if (next) {
            pinCurve(document, context.at(*next), channel);
            holdKeys(document, context.at(*times.rbegin()), channel);
        }
    }
    return times;
}

/// Keys a control and its space on the last frame before a switch. The numbers on the two sides of it mean different
/// things, so they must not be blended.
void holdUntilSwitch(Document& document, const EditContext& before, const Channel& space) {
    for (const Channel& channel : poseChannels(document, space.object)) {
        pinCurve(document, before, channel);
        holdKeys(document, before, channel);
    }
    pinCurve(document, before, space);
}

void switchHere(Document& document, EditContext context, const Channel& space, int number, ObjectId followed) {
    const Poser poser = asBefore(document, context, space.object);
    std::set times{context.time};
    const Space& own = *document.findFeature(space)->settings.as<Space>();
    ObjectIds involved = own.targets.copy();
    involved.insert(involved.end(), {space.object, followed});
    if (context.autoKey || std::ranges::any_of(involved, [&](ObjectId id) {
            return document.objects.find(id) && isMovedInClip(document, context.clip, id);
        })) {
        context.autoKey = true;
        times = pinUntilNextSwitch(document, context, space);
        holdUntilSwitch(document, context.at(context.time - document.rate.timeOf(1)), space);
    }
    setNumbers(document, context, space, {static_cast<float>(number), 0, 0, 0});
    std::ranges::for_each(times, [&](double time) { poseObjects(document, context.at(time), {}, poser); });
}

void switchOver(Document& document, const EditContext& context, const Channel& space, int number, FrameRange range) {
    const Poser poser = asBefore(withKeysAlone(document), context, space.object);
    const FrameRange whole = document.clip(context.clip).range;
    const auto at = [&](int frame) { return context.at(document.rate.timeOf(frame)); };
    if (range.first > whole.first) {
        holdUntilSwitch(document, at(range.first - 1), space);
    }
    if (range.last < whole.last) {
        std::ranges::for_each(poseChannels(document, space.object),
                              [&](const Channel& own) { pinCurve(document, at(range.last + 1), own); });
        keyCurrent(document, at(range.last + 1), space);
    }
    if (const Track* keyed = layerOf(document, context).find(space)) {
        Track track = *keyed;
        std::erase_if(track.curves[0].keys.edit(), [&](const Key& key) {
            return key.time > at(range.first).time - sameTime && key.time < at(range.last + 1).time - sameTime;
        });
        setTrack(document, context, space, std::move(track));
    }
    setKey(document, at(range.first), space, {static_cast<float>(number), 0, 0, 0});
    poseObjects(document, context, range, poser);
    if (range.last < whole.last) {
        std::ranges::for_each(poseChannels(document, space.object),
                              [&](const Channel& own) { holdKeys(document, at(range.last), own); });
    }
}

} // namespace

void switchSpace(Document& document, const EditContext& context, ObjectId control, ObjectId followed,
                 const std::optional<FrameRange>& range) {
    const int number = spaceFollowing(document, context.request(), control, followed);
    const Channel space{control, document.object(control).featureOf<Space>()->id, "space"};
    if (range) {
        editKeysAlone(document, [&] { switchOver(document, context, space, number, *range); });
    } else if (std::lround(numbersAt(document, context.request(), space)[0]) != number) {
        switchHere(document, context, space, number, followed);
    }
}

} // namespace inbetween
