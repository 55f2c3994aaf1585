#include "core/edit/simplifying.h"

#include "core/base/parallel.h"
#include "core/document/working_state.h"
#include "core/edit/curves.h"
#include "core/evaluate/displacement.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"

#include <mutex>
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

float furthestMove(const Document& before, const Document& after, const EditContext& context,
                   const KeySelection& selection) {
    const auto [first, last] = *timeSpan(selection);
    const double step = before.rate.timeOf(before.rate.fps() > 60 ? 1 : 0.5);
    const auto count = static_cast<std::size_t>((last - first) / step) + 1;
    float furthest = 0;
    std::mutex merging;
    std::atomic<std::size_t> done = 0;
    parallelShares(count, 64, [&, start = first](std::size_t begin, std::size_t end) {
        std::array<Evaluator, 2> evaluators;
        DisplacementMeter meter;
        float own = 0;
        for (std::size_t index = begin; index < end; ++index) {
            context.progress.reach(done++, count);
            const Request request = context.request().at(start + static_cast<double>(index) * step);
            own = std::max(own, meter.furthestBetween(evaluators[0].evaluate(before, request),
                                                      evaluators[1].evaluate(after, request)));
        }
        const std::scoped_lock lock(merging);
        furthest = std::max(furthest, own);
    });
    return furthest;
}

} // namespace

// Errors add up along chains, and IK can magnify them. So each curve gets the same share of the tolerance, and that
// share is searched for by measuring the result.
Simplified simplifyKeys(Document& document, const EditContext& context, const KeySelection& selection,
                        float tolerance) {
    Simplified best{selection};
    if (selection.empty()) {
        return best;
    }
    EditContext playing = context;
    playing.stepped = false;
    playing.pose = Pose::Posed;
    const Document before = withKeysAlone(document);
    const std::map<Channel, float> leverages = leveragesOf(before, playing, selection);
    const Document original = document;
    constexpr std::size_t usualTries = 3;
    constexpr std::size_t mostTries = 10;
    float share = 0.4F;
    for (std::size_t tries = 0; tries < (document == original ? mostTries : usualTries); ++tries) {
        const EditContext step = playing.step(std::min(tries, usualTries - 1), usualTries);
        Document thinned = original;
        KeySelection left = thinKeys(thinned, step.step(0, 2), selection, [&](const Channel& channel) {
            const float leverage = leverages.at(channel);
            return leverage > 0 ? share * tolerance / leverage
                                : std::min(tolerance, 0.02F) * rangeOf(*layerOf(original, context).find(channel));
        });
        const float error = furthestMove(before, withKeysAlone(thinned), step.step(1, 2), selection);
        if (error <= tolerance && countKeys(left) < countKeys(best.keys)) {
            best = {std::move(left), error};
            document = std::move(thinned);
        }
        if (error <= tolerance && (error > 0.7F * tolerance || share >= 1)) {
            break;
        }
        const float factor = 0.85F * tolerance / std::max(error, 1e-12F);
        share = std::min(share * (tries < 2 ? factor : factor * factor), 1.0F);
    }
    return best;
}

} // namespace inbetween
