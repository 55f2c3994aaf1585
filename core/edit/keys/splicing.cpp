#include "core/edit/keys/splicing.h"

#include "core/animation/curve_tools.h"
#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/edit/keys/frame_keys.h"
#include "core/edit/keys/keys.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

/// Whether a layer's track would jump at a time if another took over there.
bool jumpsAt(const Document& document, const EditContext& context, const Channel& channel, const Track& part) {
    const Vec4 now = numbersForLayer(document, context.request(), context.layer, channel,
                                     playedNumbers(document, context.request(), channel));
    return part.isRotation() ? sampleRotation(part, context.time).angularDistance(unitQuat(now)) > 1e-4F
                             : !(sampleNumbers(part, context.time, now) - now).isZero(1e-4F);
}

/// The keys that are replaced at the two ends pass on their outer handles.
void spliceCurve(Curve& curve, std::vector<Key> keys, double from, double to) {
    const bool goesOn = !curve.keys.empty() && curve.keys.back().time > to + sameTime;
    if (keys.size() == 1 && goesOn) {
        keys.front().tangents = Tangents::Flat;
        keys.push_back(keys.front());
        keys.back().time = to;
    }
    const auto settle = [](Key& key) {
        key.tangents = key.in.slope == key.out.slope ? Tangents::Aligned : Tangents::Broken;
    };
    if (const std::optional<std::size_t> old = keyAt(curve.keys, from); old && *old > 0) {
        keys.front().in = curve.keys[*old].in;
        settle(keys.front());
    }
    if (const std::optional<std::size_t> old = keyAt(curve.keys, to); old && goesOn) {
        const Key arriving = std::exchange(keys.back(), curve.keys[*old]);
        keys.back().value = arriving.value;
        keys.back().in = arriving.in;
        settle(keys.back());
    }
    std::erase_if(curve.keys.edit(),
                  [&](const Key& key) { return key.time > from - sameTime && key.time < to + sameTime; });
    mergeKeys(curve.keys, keys);
}

} // namespace

std::vector<FitSample> frameSamples(std::span<const Vec4> values, int component, const Rate& rate, int first,
                                    float tolerance) {
    std::vector<FitSample> samples;
    const auto count = static_cast<int>(values.size());
    const auto bendAt = [&](int frame) {
        const int own = std::clamp(frame, 1, std::max(count - 2, 1));
        return count < 3 ? 0 : values[own - 1][component] - 2 * values[own][component] + values[own + 1][component];
    };
    for (int frame = 0; frame < count; ++frame) {
        const float value = values[frame][component];
        const float own = tolerance + 2e-7F * std::abs(value);
        samples.push_back({rate.timeOf(first + frame), value, own, true});
        if (frame + 1 < count) {
            // Where the two bends disagree, the frames say little about what lies between them.
            samples.push_back({rate.timeOf(first + frame + 0.5),
                               (value + values[frame + 1][component]) / 2 - (bendAt(frame) + bendAt(frame + 1)) / 16,
                               3 * own + std::abs(bendAt(frame) - bendAt(frame + 1)) / 8});
        }
    }
    return samples;
}

void spliceKeys(Document& document, const EditContext& context, const Channel& channel, FrameRange range,
                const Track& part) {
    const Document before = document;
    const Rate rate = document.rate;
    const FrameRange whole = document.clip(context.clip).range;
    const Track* existing = layerOf(before, context).find(channel);
    if (existing && existing->locked) {
        throw Error("The keys of %1 of %2 are locked.", translate(document.findProperty(channel)->label),
                    inQuotes(document.object(channel.object).name));
    }
    for (const auto& [end, outward] : {std::pair(range.first, -1), {range.last, 1}}) {
        const bool jumps = jumpsAt(before, context.at(rate.timeOf(end)), channel, part);
        const bool playsBelow = context.layer || !document.clip(context.clip).strips.empty();
        if (end + outward >= whole.first && end + outward <= whole.last && (existing || jumps || playsBelow)) {
            const EditContext then = context.at(rate.timeOf(jumps || part.isRotation() ? end + outward : end));
            // A first key would hold on both sides, so the value is taken from before there was any.
            existing ? pinCurve(document, then, channel)
                     : setKey(document, then, channel, playedNumbers(before, then.request(), channel));
        }
    }
    const Track* pinned = layerOf(document, context).find(channel);
    Track track = pinned ? withoutNoise(*pinned) : Track{std::vector<Curve>(part.curves.size())};
    for (std::size_t component = 0; component < part.curves.size(); ++component) {
        if (const KeyList& keys = part.curves[component].keys; !keys.empty()) {
            spliceCurve(track.curves[component], keys.copy(), rate.timeOf(range.first), rate.timeOf(range.last));
        }
    }
    refreshTrack(track);
    setTrack(document, context, channel, std::move(track));
}

void keyFitted(Document& document, const EditContext& context, const Channel& channel, FrameRange range,
               std::span<const Vec4> values, float tolerance) {
    const Property& property = *document.findProperty(channel);
    std::vector<Vec4> keyed;
    keyed.reserve(values.size());
    Vec4 change = Vec4::Zero();
    for (int frame = range.first; frame <= range.last; ++frame) {
        const Request then = context.request().at(document.rate.timeOf(frame));
        const Vec4 value = validated(property, values[frame - range.first]);
        const Vec4 played = playedNumbers(document, then, channel);
        change = change.cwiseMax(property.is<Quat>() ? Vec4::Constant(unitQuat(value).angularDistance(unitQuat(played)))
                                                     : Vec4((value - played).cwiseAbs()));
        keyed.push_back(numbersForLayer(document, then, context.layer, channel, value));
    }
    if (change.maxCoeff() <= tolerance) {
        return;
    }
    Track part{std::vector<Curve>(property.components)};
    const Track* existing = layerOf(document, context).find(channel);
    for (int component = 0; component < property.components; ++component) {
        Curve& curve = part.curves[component];
        for (int frame = range.first; property.is<Quat>() && frame <= range.last; ++frame) {
            curve.keys.push_back(Key{.time = document.rate.timeOf(frame),
                                     .value = keyed[frame - range.first][component],
                                     .interpolation = Interpolation::Linear});
        }
        if (!property.is<Quat>() && (change[component] > tolerance || !existing || existing->curves[component].noise)) {
            curve = fitCurve(frameSamples(keyed, component, document.rate, range.first, tolerance));
        }
    }
    if (property.is<Quat>()) {
        refreshTrack(part);
        simplifyRotation(part, {0, keyed.size() - 1}, tolerance);
    }
    spliceKeys(document, context, channel, range, part);
}

void keyFitted(Document& document, const EditContext& context, ObjectId object, FrameRange range,
               std::vector<Transform> transforms, const PoseTolerance& tolerance) {
    transforms = woundOn(std::move(transforms));
    const Request start = context.request().at(document.rate.timeOf(range.first));
    const float scale = std::max(parentSpaceAt(document, start, object).linear().colwise().norm().maxCoeff(), 1e-9F);
    for (const Channel& channel : poseChannels(document, object)) {
        std::vector<Vec4> values;
        std::ranges::transform(
            transforms, std::back_inserter(values),
            [property = document.findProperty(channel)](const Transform& own) { return property->read(&own, 0); });
        keyFitted(document, context, channel, range, values,
                  channel.property == "position" ? tolerance.metres / scale : tolerance.radians);
    }
}

} // namespace inbetween
