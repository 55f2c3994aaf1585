#include "core/edit/keys/frame_keys.h"

#include "core/animation/curve_tools.h"
#include "core/base/error.h"
#include "core/edit/keys/keys.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"

namespace inbetween {

void keyEveryFrame(Document& document, const EditContext& context, const Channel& channel, FrameRange range,
                   std::span<const Vec4> values) {
    const Property& property = *document.findProperty(channel);
    std::vector<std::vector<Key>> keys(property.components);
    bool differs = false;
    for (int frame = range.first; frame <= range.last; ++frame) {
        context.progress.whole().throwIfCancelled();
        const Request then = context.request().at(document.rate.timeOf(frame));
        const Vec4 value = validated(property, values[frame - range.first]);
        differs = differs || !(value - playedNumbers(document, then, channel)).isZero(1e-6F);
        const Vec4 keyed = numbersForLayer(document, then, context.layer, channel, value);
        for (int component = 0; component < property.components; ++component) {
            keys[component].push_back(
                Key{.time = then.time, .value = keyed[component], .interpolation = Interpolation::Linear});
        }
    }
    const Track* existing = layerOf(document, context).find(channel);
    if (!differs) {
        return;
    }
    if (existing && existing->locked) {
        throw Error("The keys of %1 of %2 are locked.", translate(property.label),
                    inQuotes(document.object(channel.object).name));
    }
    Track track = existing ? withoutNoise(*existing) : Track{std::vector<Curve>(property.components)};
    for (int component = 0; component < property.components; ++component) {
        const std::vector<Key>& own = keys[component];
        std::erase_if(track.curves[component].keys.edit(), [&](const Key& key) {
            return key.time > own.front().time - sameTime && key.time < own.back().time + sameTime;
        });
        mergeKeys(track.curves[component].keys, own);
    }
    refreshTrack(track);
    setTrack(document, context, channel, std::move(track));
}

void keyEveryFrame(Document& document, const EditContext& context, ObjectId object, FrameRange range,
                   std::span<const Transform> transforms) {
    const std::vector<Transform> smooth = woundOn({transforms.begin(), transforms.end()});
    for (const Channel& channel : poseChannels(document, object)) {
        std::vector<Vec4> values;
        std::ranges::transform(
            smooth, std::back_inserter(values),
            [property = document.findProperty(channel)](const Transform& own) { return property->read(&own, 0); });
        keyEveryFrame(document, context, channel, range, values);
    }
}

void pinCurve(Document& document, const EditContext& context, const Channel& channel) {
    const Track* keyed = layerOf(document, context).find(channel);
    if (!keyed || keyed->locked) {
        setKey(document, context, channel, playedNumbers(document, context.request(), channel));
        return;
    }
    const FrameRange range = document.clip(context.clip).range;
    const int now = document.rate.nearestFrame(context.time);
    std::vector<double> times;
    for (int frame = std::min(range.first, now - 1); frame <= std::max(range.last, now + 1); ++frame) {
        times.push_back(document.rate.timeOf(frame));
    }
    Track track = *keyed;
    const Vec4 stored =
        document.findFeature(channel)->settings.numbers(*document.findProperty(channel), channel.element);
    for (int component = 0; component < std::ssize(track.curves); ++component) {
        Curve& curve = track.curves[component];
        unrollCycles(curve, times, !track.isRotation());
        if (curve.keys.empty()) {
            curve.keys = {Key{.time = context.time, .value = stored[component]}};
        }
        if (!track.isRotation()) {
            Key& key = curve.keys[*keyAt(curve.keys, insertKey(curve, context.time))];
            key.tangents = key.in.slope == key.out.slope ? Tangents::Aligned : Tangents::Broken;
        }
    }
    if (track.isRotation()) {
        insertRotationKey(track, context.time);
    }
    setTrack(document, context, channel, std::move(track));
}

void holdKeys(Document& document, const EditContext& context, const Channel& channel) {
    if (const Track* keyed = layerOf(document, context).find(channel)) {
        Track track = *keyed;
        for (Curve& curve : track.curves) {
            if (const std::optional<std::size_t> key = keyAt(curve.keys, context.time)) {
                curve.keys[*key].interpolation = Interpolation::Step;
            }
        }
        setTrack(document, context, channel, std::move(track));
    }
}

std::vector<ClipId> clipsInKeyingOrder(const Document& document) {
    std::vector<ClipId> order;
    const std::function<void(const Clip&)> add = [&](const Clip& clip) {
        if (std::ranges::count(order, clip.id) == 0) {
            std::ranges::for_each(clip.strips, [&](const Strip& strip) { add(document.clip(strip.clip)); });
            order.push_back(clip.id);
        }
    };
    std::ranges::for_each(document.clips, add);
    return order;
}

std::vector<Transform> woundOn(std::vector<Transform> transforms) {
    for (std::size_t frame = 1; frame < transforms.size(); ++frame) {
        Transform wound = transforms[frame - 1];
        wound.setRotation(transforms[frame].rotation());
        // Numbers that were left alone are kept exactly, unless they have wrapped round.
        if (!(wound.euler - transforms[frame].euler).isZero(1e-3F) || !wound.usesEuler()) {
            wound.position = transforms[frame].position;
            wound.scale = transforms[frame].scale;
            transforms[frame] = wound.usesQuaternion() ? transforms[frame] : wound;
        }
    }
    return transforms;
}

} // namespace inbetween
