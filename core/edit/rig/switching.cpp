#include "core/edit/rig/switching.h"

#include "core/base/error.h"
#include "core/edit/rig/baking.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/rig/control.h"
#include "core/features/rig/foot_roll.h"
#include "core/math/affine.h"
#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

const Ik& ikToMatch(const Document& document, const IkChain& chain) {
    const auto* stored = chain.settings(document).as<Ik>();
    if (!stored || !document.objects.find(stored->target)) {
        throw Error("The chain has no target to match.");
    }
    return *stored;
}

std::vector<Link> wantedLinks(const WantedWorlds& wanted, const Document& document, Placer& placer,
                              const IkChain& chain) {
    std::vector<Link> links;
    Placing before;
    Affine shift = Affine::Identity();
    for (const ObjectId id : chain.joints(document)) {
        shift = wanted.contains(id) ? wanted.at(id) * safeInverse(placer.worldOf(id)) : shift;
        const Placing own{shift * placer.pivotOf(id), decompose(shift * placer.worldOf(id)).rotation};
        links.push_back(
            {before.rotation.conjugate() * (own.place - before.place), before.rotation.conjugate() * own.rotation});
        before = own;
    }
    if (links.size() < 2) {
        throw Error("The chain must end at a joint under %1.", inQuotes(document.object(chain.top).name));
    }
    return links;
}

LimbMatch matchOfChain(std::span<const Link> links, Placer& placer, const Ik& ik, const IkChain& chain) {
    const auto numberOf = [&](const char* key) { return placer.numberAt(chain.channel(key), placer.time()); };
    return ik.isTwoBone() && links.size() == 3 ? matchOf(links, numberOf("softness"), numberOf("stretches") > 0.5F)
                                               : LimbMatch{endOf(links).place, numberOf("softness")};
}

Poser controlsAtChain(const Document& document, const IkChain& chain) {
    ikToMatch(document, chain);
    return [document, chain](Placer& before) {
        WantedWorlds wanted;
        addMatchedControls(wanted, document, before, chain);
        return wanted;
    };
}

/// Adds the chain as it shows, which is where IK starts from and what FK plays.
void addShownChain(WantedWorlds& wanted, const Document& document, Placer& placer, const IkChain& chain) {
    ObjectIds joints = chain.joints(document);
    if (const auto* ik = chain.settings(document).as<Ik>(); ik && document.objects.find(ik->toe)) {
        joints.push_back(ik->toe);
    }
    std::ranges::for_each(joints, [&](ObjectId id) { wanted[id] = placer.worldOf(id); });
}

/// A chain that has been stretched can keep its length only if its controls may move.
void unlockStretchedControls(Document& document, const EditContext& context, const IkChain& chain) {
    const Channel stretches = chain.channel("stretches");
    if (numbersAt(document, context.request(), stretches)[0] > 0.5F || isKeyed(document, context.clip, stretches)) {
        for (const ObjectId id : chain.joints(document)) {
            if (const Feature* control = document.object(id).featureOf<Control>(); control && id != chain.top) {
                setStored(document, {id, control->id, "moves"}, true);
            }
        }
    }
}

/// The most soft reach with which the chain can lie as it does, now or on every frame of a range. Nothing if it has no
/// more than that.
std::optional<float> lowerSoftness(const Document& document, const EditContext& context, const IkChain& chain,
                                   const std::optional<FrameRange>& range) {
    std::optional<float> lowest;
    for (int frame = 0; frame < (range ? range->count() : 1); ++frame) {
        const Request then = context.request().at(range ? document.rate.timeOf(range->first + frame) : context.time);
        if (const float now = numbersAt(document, then, chain.channel("softness"))[0]; now > 0) {
            Placer placer(document, then);
            const float most =
                matchOfChain(wantedLinks({}, document, placer, chain), placer, ikToMatch(document, chain), chain)
                    .softness;
            lowest = most < now ? std::min(lowest.value_or(most), most) : lowest;
        }
    }
    return lowest;
}

/// Makes a channel hold what it has on the frame before. Its value now stays too, even if that was not keyed.
void pinFrameBefore(Document& document, const EditContext& context, const Channel& channel) {
    const Vec4 now = undrivenNumbersAt(document, context.request(), channel);
    const EditContext before = context.at(context.time - document.rate.timeOf(1));
    pinCurve(document, before, channel);
    holdKeys(document, before, channel);
    setNumbers(document, context, channel, now);
}

/// As `poseObjects`, but what it keys leaves the earlier frames as they are. IK starts from the FK pose, so those would
/// change even where the other is in use.
void poseFromHere(Document& document, const EditContext& context, const std::optional<FrameRange>& range,
                  const Poser& poser) {
    if (range || !context.autoKey) {
        poseObjects(document, context, range, poser);
        return;
    }
    for (const auto& [id, wanted] : transformsFor(Document(document), context.request(), poser)) {
        const Transform now = transformAt(document, context.request(), id);
        for (const Channel& channel : poseChannels(document, id)) {
            if (const Property& property = *document.findProperty(channel);
                property.read(&wanted, 0) != property.read(&now, 0)) {
                pinFrameBefore(document, context, channel);
            }
        }
        setTransform(document, context, id, wanted);
    }
}

/// A switch in an animated chain is keyed, and leaves the frames before it as they were.
EditContext contextForSwitch(const Document& document, EditContext context, const IkChain& chain) {
    context.autoKey = context.autoKey || std::ranges::any_of(chain.settings(document).namedObjects(), [&](ObjectId id) {
                          return document.objects.find(id) && isMovedInClip(document, context.clip, id);
                      });
    return context;
}

/// A keyed switch holds until the next key.
void switchNumber(Document& document, const EditContext& context, const Channel& channel,
                  const std::optional<FrameRange>& range, float value) {
    const bool isKeyedHere = context.autoKey && !range && numbersAt(document, context.request(), channel)[0] != value;
    if (isKeyedHere) {
        pinFrameBefore(document, context, channel);
    }
    holdNumber(document, context, channel, range, value);
    if (isKeyedHere) {
        holdKeys(document, context, channel);
    }
}

} // namespace

void holdNumber(Document& document, const EditContext& context, const Channel& channel,
                const std::optional<FrameRange>& range, float value) {
    const Vec4 numbers(value, 0, 0, 0);
    if (!range) {
        setNumbers(document, context, channel, numbers);
        return;
    }
    const FrameRange whole = document.clip(context.clip).range;
    FrameRange padded{range->first - (range->first > whole.first ? 1 : 0),
                      range->last + (range->last < whole.last ? 1 : 0)};
    // A curve is pinned on either side, which keeps its slopes there. A plain value gets keys there.
    if (layerOf(document, context).find(channel) && range->count() < whole.count()) {
        pinCurve(document, context.at(document.rate.timeOf(padded.first)), channel);
        pinCurve(document, context.at(document.rate.timeOf(padded.last)), channel);
        padded = *range;
    }
    std::vector<Vec4> values;
    for (int frame = padded.first; frame <= padded.last; ++frame) {
        values.push_back(frame < range->first || frame > range->last
                             ? numbersAt(document, context.request().at(document.rate.timeOf(frame)), channel)
                             : numbers);
    }
    keyEveryFrame(document, context, channel, padded, values);
    if (const Track* keyed = layerOf(document, context).find(channel); keyed && !keyed->locked && !context.layer) {
        Track track = *keyed;
        std::erase_if(track.curves[0].keys.edit(), [&](const Key& key) {
            return key.time > document.rate.timeOf(range->first + 0.5) &&
                   key.time < document.rate.timeOf(range->last - 0.5);
        });
        refreshTrack(track);
        setTrack(document, context, channel, std::move(track));
    }
}

bool isMovedInClip(const Document& document, ClipId clip, ObjectId object) {
    for (ObjectId id = object; id; id = document.object(id).parent) {
        if (!animatedChannels(document, clip, id).empty()) {
            return true;
        }
    }
    return false;
}

void addMatchedControls(WantedWorlds& wanted, const Document& document, Placer& placer, const IkChain& chain) {
    const Ik& ik = ikToMatch(document, chain);
    const std::vector<Link> links = wantedLinks(wanted, document, placer, chain);
    const Affine target = placer.worldOf(ik.target);
    const Vec3 pivot = placer.pivotOf(ik.target);
    wanted[ik.target] =
        Eigen::Translation3f(matchOfChain(links, placer, ik, chain).goal - pivot) *
        (ik.turnsEnd ? turnedTo(target, endOf(links).rotation * ik.grip.normalized().conjugate(), pivot) : target);
    if (ik.isTwoBone() && links.size() == 3 && placer.exists(ik.pole)) {
        wanted[ik.pole] =
            Eigen::Translation3f(poleOf(links, ik.hinge) - placer.pivotOf(ik.pole)) * placer.worldOf(ik.pole);
    }
}

void flattenFoot(Document& document, const EditContext& context, const IkChain& chain,
                 const std::optional<FrameRange>& range) {
    const ObjectId target = ikToMatch(document, chain).target;
    if (const Feature* foot = document.object(target).featureOf<FootRoll>()) {
        const FeatureId feature = foot->id;
        for (const char* key : {"roll", "bank"}) {
            const Channel channel{target, feature, key};
            if (context.autoKey && !range && numbersAt(document, context.request(), channel)[0] != 0) {
                pinFrameBefore(document, context, channel);
            }
            holdNumber(document, context, channel, range, 0);
        }
    }
}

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
    ikToMatch(document, chain);
    const EditContext keying = contextForSwitch(document, context, chain);
    // IK keeps the lengths and the twist of the FK pose, so that must be the one that shows. With IK off, it is.
    const Channel blend = chain.channel("blend");
    if (const std::optional<float> softness = lowerSoftness(document, context, chain, range);
        softness || numbersAt(document, context.request(), blend)[0] > 0 ||
        (range && isKeyed(document, context.clip, blend))) {
        switchToFk(document, keying.step(0, 2), chain, range);
        if (softness) {
            switchNumber(document, keying, chain.channel("softness"), range, *softness);
        }
    }
    poseFromHere(document, keying.step(1, 2), range, controlsAtChain(document, chain));
    flattenFoot(document, keying, chain, range);
    switchNumber(document, keying, blend, range, 1);
}

void switchToFk(Document& document, const EditContext& context, const IkChain& chain,
                const std::optional<FrameRange>& range) {
    const EditContext keying = contextForSwitch(document, context, chain);
    unlockStretchedControls(document, context, chain);
    poseFromHere(document, keying, range, [&chain, before = document](Placer& placer) {
        WantedWorlds wanted;
        addShownChain(wanted, before, placer, chain);
        return wanted;
    });
    switchNumber(document, keying, chain.channel("blend"), range, 0);
}

bool drivesRotation(const Document& document, const Request& request, const IkChain& chain, ObjectId joint) {
    const ObjectIds joints = chain.joints(document);
    const auto* ik = chain.settings(document).as<Ik>();
    const bool isFreeEnd = !joints.empty() && joint == joints.back() && !(ik && ik->turnsEnd);
    return std::ranges::count(joints, joint) > 0 && !isFreeEnd &&
           numbersAt(document, request, chain.channel("blend"))[0] > 0.999F;
}

ObjectIds addPosingControls(WantedWorlds& wanted, const Document& document, Placer& placer,
                            std::span<const IkChain> chains) {
    wanted = withControls(document, placer, std::move(wanted));
    ObjectIds overruled;
    for (const IkChain& chain : chains) {
        const auto* ik = chain.settings(document).as<Ik>();
        const float blend = placer.numberAt(chain.channel("blend"), placer.time());
        const ObjectIds joints = chain.joints(document);
        if (!ik || blend == 0 || !placer.exists(ik->target) || joints.size() < 2 ||
            std::ranges::none_of(joints, [&](ObjectId id) { return wanted.contains(id); })) {
            continue;
        }
        addMatchedControls(wanted, document, placer, chain);
        const auto* foot = placer.find<FootRoll>(ik->target);
        if (foot) {
            wanted[ik->target] = wanted[ik->target] * foot->matrix().inverse();
        }
        if (blend > 0.999F && ik->isTwoBone() && placer.exists(ik->pole)) {
            overruled.insert(overruled.end(), joints.begin(), joints.end() - (ik->turnsEnd ? 0 : 1));
            overruled.insert(overruled.end(), foot && foot->toeBend() > 0 ? 1 : 0, ik->toe);
        }
    }
    return overruled;
}

} // namespace inbetween
