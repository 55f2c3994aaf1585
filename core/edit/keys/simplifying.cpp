#include "core/edit/keys/simplifying.h"

#include "core/base/parallel.h"
#include "core/document/working_state.h"
#include "core/edit/keys/curves.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/queries/displacement.h"
#include "core/evaluate/values.h"

#include <ranges>

namespace inbetween {

namespace {

/// How far the world moves for a unit of an object's position, rotation or scale.
struct Leverage {
    float position = 0;
    float rotation = 0;
    float scale = 0;
};

void raiseLeverages(std::map<ObjectId, Leverage>& leverages, const Document& document, const Frame& frame) {
    std::map<ObjectId, float> reaches;
    for (const PlacedObject& object : std::views::reverse(frame.objects)) {
        const Box box = worldBounds(object);
        float& reach = reaches[object.id];
        reach = std::max(reach, object.isSolid() ? (box.center() - object.pivot).norm() + box.diagonal().norm() / 2
                                                 : axisLengthOf(frame, object));
        Affine space = document.object(object.id).offset;
        if (const PlacedObject* parent = frame.find(object.parent)) {
            reaches[parent->id] = std::max(reaches[parent->id], reach + (object.pivot - parent->pivot).norm());
            space = parent->world * space;
        }
        const float outer = space.linear().colwise().norm().maxCoeff();
        const float own = std::max(object.world.linear().colwise().norm().minCoeff(), 1e-3F * outer);
        Leverage& leverage = leverages[object.id];
        leverage = {std::max(leverage.position, outer), std::max(leverage.rotation, reach),
                    std::max(leverage.scale, reach * outer / own)};
    }
}

float rangeOf(const Track& track) {
    float range = 0;
    for (const Curve& curve : track.curves) {
        if (!curve.keys.empty()) {
            const auto [low, high] = std::ranges::minmax(curve.keys, {}, &Key::value);
            range = std::max(range, high.value - low.value);
        }
    }
    return range;
}

/// How far the world moves for a unit of each of the chosen channels. It is zero for one that moves nothing.
std::map<Channel, float> leveragesOf(const Document& document, const EditContext& context,
                                     const KeySelection& selection) {
    constexpr int samples = 5;
    const auto [first, last] = *timeSpan(selection);
    std::map<ObjectId, Leverage> ofObjects;
    std::map<Channel, float> leverages;
    Evaluator evaluator;
    for (int sample = 0; sample < samples; ++sample) {
        const Request request = context.request().at(std::lerp(first, last, (sample + 0.5) / samples));
        const Frame frame = evaluator.evaluate(document, request);
        raiseLeverages(ofObjects, document, frame);
        for (const auto& [channel, times] : selection) {
            context.progress.whole().throwIfCancelled();
            const Property* property = document.findProperty(channel);
            const Track* track = layerOf(document, context).find(channel);
            const Leverage& own = ofObjects[channel.object];
            float& leverage = leverages[channel];
            if (!property || !track || property->is<bool>() || !frame.find(channel.object)) {
                continue;
            }
            if (channel.feature == Transform::id || property->is<Vectors>()) {
                const float other = channel.property == "scale" ? own.scale : own.rotation;
                leverage = property->unit == Unit::Metres || property->is<Vectors>() ? own.position : other;
            } else if (const float nudge = 0.02F * rangeOf(*track); nudge > 0) {
                Document nudged = document;
                const Vec4 value = undrivenNumbersAt(document, request, channel);
                const float sign = value.maxCoeff() + nudge > property->maximum ? -1 : 1;
                nudged.overrides = {request.clip, request.time, {{channel, value + Vec4::Constant(sign * nudge)}}};
                leverage = std::max(
                    leverage, DisplacementMeter().furthestBetween(frame, evaluator.evaluate(nudged, request)) / nudge);
            }
        }
    }
    return leverages;
}

/// How far anything has moved, at even times over a selection.
struct Errors {
    double first;
    double step;
    std::vector<float> distances;

    std::vector<double> timesOver(float tolerance) const {
        std::vector<double> times;
        for (std::size_t index = 0; index < distances.size(); ++index) {
            if (distances[index] > tolerance) {
                times.push_back(first + step * static_cast<double>(index));
            }
        }
        return times;
    }

    float quantile(double share) const {
        std::vector<float> sorted = distances;
        std::ranges::sort(sorted);
        return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
    }
};

Errors errorsBetween(const Document& before, const Document& after, const EditContext& context,
                     const KeySelection& selection) {
    const auto [first, last] = *timeSpan(selection);
    Errors errors{first, before.rate.timeOf(before.rate.fps() > 60 ? 1 : 0.5), {}};
    errors.distances.resize(static_cast<std::size_t>((last - first) / errors.step) + 1);
    std::atomic<std::size_t> done = 0;
    parallelShares(errors.distances.size(), 64, [&](std::size_t begin, std::size_t end) {
        std::array<Evaluator, 2> evaluators;
        DisplacementMeter meter;
        for (std::size_t index = begin; index < end; ++index) {
            context.progress.reach(done++, errors.distances.size());
            const Request request = context.request().at(errors.first + static_cast<double>(index) * errors.step);
            errors.distances[index] =
                meter.furthestBetween(evaluators[0].evaluate(before, request), evaluators[1].evaluate(after, request));
        }
    });
    return errors;
}

/// How far each object's thinning, taken alone, moves anything at some of the given times.
std::map<ObjectId, float> harmsAt(std::span<const double> times, const Document& before, const Document& thinned,
                                  const EditContext& context, const KeySelection& selection) {
    constexpr std::size_t mostTimes = 12;
    std::map<ObjectId, std::vector<Channel>> channels;
    for (const Channel& channel : std::views::keys(selection)) {
        channels[channel.object].push_back(channel);
    }
    Evaluator evaluator;
    std::vector<std::pair<Request, Frame>> frames;
    for (std::size_t index = 0; index < times.size(); index += times.size() / mostTimes + 1) {
        const Request request = context.request().at(times[index]);
        frames.emplace_back(request, evaluator.evaluate(before, request));
    }
    DisplacementMeter meter;
    std::map<ObjectId, float> harms;
    for (const auto& [object, own] : channels) {
        context.progress.whole().throwIfCancelled();
        Document alone = before;
        for (const Channel& channel : own) {
            if (const Track* track = layerOf(thinned, context).find(channel)) {
                layerOf(alone, context).set(channel, *track);
            }
        }
        for (const auto& [request, frame] : frames) {
            harms[object] = std::max(harms[object], meter.furthestBetween(frame, evaluator.evaluate(alone, request)));
        }
    }
    return harms;
}

/// Takes the key at or after each of some times, which are in order, out of every curve. It and those beside
/// it then stay.
void spareKeysAt(KeySelection& selection, std::span<const double> spared) {
    for (auto& [channel, curves] : selection) {
        for (Buffer<double>& selected : curves) {
            std::vector<double> times = selected.copy();
            std::erase_if(times, [&, next = spared.begin()](double time) mutable {
                const auto passed =
                    std::find_if(next, spared.end(), [time](double own) { return own > time + sameTime; });
                return std::exchange(next, passed) != passed;
            });
            selected = sharedTimes(std::move(times));
        }
    }
}

} // namespace

// Errors add up along chains, and IK can magnify them. So each curve starts with the same share of the tolerance, and
// the result is measured. Where it fails, the keys at those times are spared if that costs few, which settles it at
// once. Otherwise each object that fails alone gets a smaller share, or all do if none fails alone.
Simplified simplifyKeys(Document& document, const EditContext& context, const KeySelection& selection,
                        float tolerance) {
    if (selection.empty()) {
        return {};
    }
    EditContext playing = context;
    playing.stepped = false;
    playing.pose = Pose::Posed;
    const Document before = withKeysAlone(document);
    const std::map<Channel, float> leverages = leveragesOf(before, playing, selection);
    constexpr std::size_t usualTries = 4;
    constexpr std::size_t mostTries = 32;
    KeySelection free = selection;
    std::map<ObjectId, float> shares;
    for (const Channel& channel : std::views::keys(selection)) {
        shares[channel.object] = 0.9F;
    }
    for (std::size_t tries = 0; tries < mostTries; ++tries) {
        const EditContext step = playing.step(std::min(tries, usualTries - 1), usualTries);
        Document thinned = document;
        const KeySelection left = thinKeys(thinned, step.step(0, 2), free, [&](const Channel& channel) {
            const float leverage = leverages.at(channel);
            return leverage > 0 ? shares.at(channel.object) * tolerance / leverage
                                : std::min(tolerance, 0.02F) * rangeOf(*layerOf(before, context).find(channel));
        });
        const Document after = withKeysAlone(thinned);
        const Errors errors = errorsBetween(before, after, step.step(1, 2), selection);
        const std::vector<double> misses = errors.timesOver(tolerance);
        if (misses.empty()) {
            thinned.overrides = document.overrides;
            document = std::move(thinned);
            return {united(left, without(selection, free)), std::ranges::max(errors.distances)};
        }
        KeySelection fewer = free;
        spareKeysAt(fewer, misses);
        // Each key that is spared keeps three.
        if (const std::size_t cost = 3 * (countKeys(free) - countKeys(fewer));
            cost > 0 && cost < countKeys(left) * std::min(tries + 2, usualTries + 1) / 10) {
            free = std::move(fewer);
            continue;
        }
        const std::map<ObjectId, float> harms = harmsAt(misses, before, after, step, selection);
        const auto isCulprit = [tolerance](float harm) { return harm > 1.5F * tolerance; };
        const bool areAllToBlame = std::ranges::none_of(std::views::values(harms), isCulprit);
        const float usual = errors.quantile(0.99);
        for (const auto& [object, harm] : harms) {
            if (areAllToBlame || isCulprit(harm)) {
                shares.at(object) *= std::clamp(0.8F * tolerance / (areAllToBlame ? usual : harm), 0.1F, 0.7F);
            }
        }
    }
    return {selection};
}

} // namespace inbetween
