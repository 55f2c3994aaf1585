#include "core/edit/rig/switching.h"

#include "core/base/error.h"
#include "core/edit/rig/baking.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/rig/foot_roll.h"
#include "core/math/affine.h"
#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

Poser controlsAtChain(const Document& document, const IkChain& chain) {
    const auto* stored = chain.settings(document).as<Ik>();
    if (!stored || !document.objects.find(stored->target)) {
        throw Error("The chain has no target to match.");
    }
    return [ik = *stored, top = chain.top](Placer& before) {
        const std::vector<Link> links = before.chainBetween(top, ik.end);
        const Placing end = endOf(links);
        const Affine target = before.worldOf(ik.target);
        const Vec3 pivot = before.pivotOf(ik.target);
        WantedWorlds wanted{
            {ik.target,
             Eigen::Translation3f(end.place - pivot) *
                 (ik.turnsEnd ? turnedTo(target, end.rotation * ik.grip.normalized().conjugate(), pivot) : target)}};
        if (ik.isTwoBone() && links.size() == 3 && before.exists(ik.pole)) {
            wanted[ik.pole] =
                Eigen::Translation3f(poleOf(links, ik.hinge) - before.pivotOf(ik.pole)) * before.worldOf(ik.pole);
        }
        return wanted;
    };
}

/// Over a range, the frames on either side keep what they had.
void holdNumber(Document& document, const EditContext& context, const Channel& channel,
                const std::optional<FrameRange>& range, float value) {
    const Vec4 numbers(value, 0, 0, 0);
    if (!range) {
        setNumbers(document, context, channel, numbers);
        return;
    }
    const FrameRange whole = document.clip(context.clip).range;
    const FrameRange padded{range->first - (range->first > whole.first ? 1 : 0),
                            range->last + (range->last < whole.last ? 1 : 0)};
    std::vector<Vec4> values;
    for (int frame = padded.first; frame <= padded.last; ++frame) {
        values.push_back(frame < range->first || frame > range->last
                             ? numbersAt(document, context.request().at(document.rate.timeOf(frame)), channel)
                             : numbers);
    }
    keyEveryFrame(document, context, channel, padded, values);
    if (const Track* keyed = layerOf(document, context).find(channel); keyed && !keyed->locked && !context.layer) {
        Track track = *keyed;
        std::erase_if(track.curves[0].keys, [&](const Key& key) {
            return key.time > document.rate.timeOf(range->first + 0.5) &&
                   key.time < document.rate.timeOf(range->last - 0.5);
        });
        refreshTrack(track);
        setTrack(document, context, channel, std::move(track));
    }
}

bool isMovedInClip(const Document& document, ClipId clip, ObjectId joint) {
    for (ObjectId id = joint; id; id = document.object(id).parent) {
        if (!animatedChannels(document, clip, id).empty()) {
            return true;
        }
    }
    return false;
}

/// A switch in an animated chain is keyed, and leaves the frames before it as they were.
EditContext contextForSwitch(Document& document, EditContext context, const IkChain& chain,
                             const std::optional<FrameRange>& range) {
    const ObjectIds named = chain.settings(document).namedObjects();
    if (!range && std::ranges::any_of(named, [&](ObjectId id) {
            return document.objects.find(id) && isMovedInClip(document, context.clip, id);
        })) {
        context.autoKey = true;
        keyCurrent(document, context.at(context.time - document.rate.timeOf(1)), chain.channel("blend"));
    }
    return context;
}

/// A keyed switch holds until the next key.
void setBlend(Document& document, const EditContext& context, const IkChain& chain,
              const std::optional<FrameRange>& range, float blend) {
    const Channel channel = chain.channel("blend");
    holdNumber(document, context, channel, range, blend);
    if (const Track* keyed = layerOf(document, context).find(channel); keyed && context.autoKey && !range) {
        Track track = *keyed;
        for (Key& key : track.curves[0].keys) {
            key.interpolation = std::abs(key.time - context.time) < sameTime ? Interpolation::Step : key.interpolation;
        }
        setTrack(document, context, channel, std::move(track));
    }
}

} // namespace

void followInEveryClip(Document& document, const EditContext& context, const IkChain& chain, ObjectId end) {
    const Poser poser = controlsAtChain(document, chain);
    Document still = document;
    still.overrides = {};
    still.clip(context.clip) = {context.clip};
    for (const auto& [id, transform] : transformsFor(still, {context.clip}, poser)) {
        document.update(id, [own = transform](Object& object) { object.set(Transform::id, Settings::of(own)); });
    }
    const std::vector<ClipId> clips = clipsInKeyingOrder(document);
    for (std::size_t index = 0; index < clips.size(); ++index) {
        if (isMovedInClip(document, clips[index], end)) {
            poseObjects(document, {.clip = clips[index], .progress = context.progress.step(index, clips.size())},
                        document.clip(clips[index]).range, poser);
        }
    }
    const Overrides overrides = document.overrides;
    if (!overrides.values.empty()) {
        poseObjects(document, {overrides.clip, overrides.time}, {}, poser);
    }
}

void switchToIk(Document& document, const EditContext& context, const IkChain& chain,
                const std::optional<FrameRange>& range) {
    const ObjectId target = chain.settings(document).as<Ik>() ? chain.settings(document).as<Ik>()->target : ObjectId();
    const EditContext keying = contextForSwitch(document, context, chain, range);
    poseObjects(document, keying, range, controlsAtChain(document, chain));
    if (const Feature* foot = document.object(target).featureOf<FootRoll>()) {
        holdNumber(document, keying, {target, foot->id, "roll"}, range, 0);
    }
    setBlend(document, keying, chain, range, 1);
}

void switchToFk(Document& document, const EditContext& context, const IkChain& chain,
                const std::optional<FrameRange>& range) {
    ObjectIds joints = chain.joints(document);
    if (const auto* ik = chain.settings(document).as<Ik>(); ik && document.objects.find(ik->toe)) {
        joints.push_back(ik->toe);
    }
    const EditContext keying = contextForSwitch(document, context, chain, range);
    poseObjects(document, keying, range, [&](Placer& before) {
        WantedWorlds wanted;
        std::ranges::for_each(joints, [&](ObjectId id) { wanted[id] = before.worldOf(id); });
        return wanted;
    });
    setBlend(document, keying, chain, range, 0);
}

bool drivesRotation(const Document& document, const Request& request, const IkChain& chain, ObjectId joint) {
    const ObjectIds joints = chain.joints(document);
    const auto* ik = chain.settings(document).as<Ik>();
    const bool isFreeEnd = !joints.empty() && joint == joints.back() && !(ik && ik->turnsEnd);
    return std::ranges::count(joints, joint) > 0 && !isFreeEnd &&
           numbersAt(document, request, chain.channel("blend"))[0] > 0.999F;
}

} // namespace inbetween
