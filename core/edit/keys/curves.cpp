#include "core/edit/keys/curves.h"

#include "core/animation/curve_tools.h"
#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/edit/keys/keys.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"

namespace inbetween {
namespace {

/// Calls `change(channel, track, component)` for each curve that has a chosen key. That is all four of a quaternion.
void changeCurves(Document& document, const EditContext& context, const KeySelection& selection,
                  const std::function<void(const Channel&, Curve&, int)>& change) {
    changeTracks(document, context, selection, [&](const Channel& channel, Track& track, ChosenTimes& times) {
        for (int component = 0; component < std::ssize(track.curves); ++component) {
            if (track.isRotation() || !times[component].empty()) {
                change(channel, track.curves[component], component);
            }
        }
    });
}

/// From the last to the first, so that removing keys from one leaves the others in place.
std::vector<KeyRange> chosenRuns(const KeyList& keys, std::span<const double> times) {
    std::vector<KeyRange> runs;
    for (std::size_t index = keys.size(); index-- > 0;) {
        if (!isChosen(times, keys[index].time)) {
            continue;
        }
        if (runs.empty() || runs.back().first != index + 1) {
            runs.push_back({index, index});
        }
        runs.back().first = index;
    }
    return runs;
}

/// Calls `change(channel, track, component, run)`; for a quaternion, with component 0 alone.
KeySelection changeRuns(Document& document, const EditContext& context, const KeySelection& selection,
                        const std::function<void(const Channel&, Track&, int, KeyRange)>& change) {
    return changeTracks(document, context, selection, [&](const Channel& channel, Track& track, ChosenTimes& times) {
        const ChosenTimes byCurve = timesByCurve(track, times);
        for (int component = 0; component < track.shownComponents(); ++component) {
            const KeyList& keys = track.curves[component].keys;
            if (component == 0 || !track.isRotation()) {
                for (const KeyRange& run : chosenRuns(keys, byCurve[component])) {
                    change(channel, track, component, run);
                }
            }
            std::erase_if(times[component], [&](double time) { return !keyAt(keys, time); });
        }
    });
}

/// The ends, and each frame between them.
std::vector<double> framesBetween(double from, double to, const Rate& rate) {
    constexpr double mostFrames = 1e6;
    if (rate.frameAt(to - from) > mostFrames) {
        throw Error("No more than a million frames can be baked at once.");
    }
    std::vector<double> times{from};
    for (int frame = rate.nearestFrame(from); rate.timeOf(frame) < to - 2 * sameTime; ++frame) {
        if (rate.timeOf(frame) > from + 2 * sameTime) {
            times.push_back(rate.timeOf(frame));
        }
    }
    if (to > from) {
        times.push_back(to);
    }
    return times;
}

bool actsBeyondKeys(const Curve& curve) {
    return curve.noise || curve.before != Extrapolation::Hold || curve.after != Extrapolation::Hold;
}

/// Returns the times of the new keys.
std::vector<double> bakeCurve(Curve& curve, const Track& source, int component, std::span<const double> chosen,
                              const Rate& rate, FrameRange range) {
    const bool whole = chosen.size() == curve.keys.size();
    const bool beyond =
        whole && (source.isRotation() ? std::ranges::any_of(source.curves, actsBeyondKeys) : actsBeyondKeys(curve));
    std::vector<double> times =
        framesBetween(beyond ? std::min(chosen.front(), rate.timeOf(range.first)) : chosen.front(),
                      beyond ? std::max(chosen.back(), rate.timeOf(range.last)) : chosen.back(), rate);
    const Track sampled = whole ? source : withoutNoise(source);
    std::vector<Key> baked = bakedKeys(sampled.curves[component], times);
    for (Key& key : baked) {
        key.value = source.isRotation() ? sampleRotation(sampled, key.time).coeffs()[component] : key.value;
    }
    if (whole) {
        curve = {std::move(baked)};
    } else {
        std::erase_if(curve.keys.edit(),
                      [&](const Key& key) { return key.time >= times.front() && key.time < times.back(); });
        baked.pop_back(); // The last key stays, with the span that it starts.
        mergeKeys(curve.keys, baked);
    }
    return times;
}

} // namespace

KeySelection changeValues(Document& document, const EditContext& context, const KeySelection& selection,
                          const std::function<ValueChange(const Channel&, int)>& changeFor, const Retiming& retiming) {
    return changeTracks(document, context, selection, [&](const Channel& channel, Track& track, ChosenTimes& times) {
        if (!document.findProperty(channel)) { // A link's source has lost what it keyed.
            retimeTrack(track, times, retiming);
            return;
        }
        // Keys that add to a value are not bound by its range.
        const Property& property = *document.findProperty(channel);
        const Vec2 bounds =
            context.layer ? Vec2(-Property::largest, Property::largest) : Vec2(property.minimum, property.maximum);
        Track angles = track.isRotation() ? readableAngles(track) : Track();
        std::vector<bool> turned(track.isRotation() ? track.curves[0].keys.size() : 0);
        for (int component = 0; component < track.shownComponents(); ++component) {
            const ValueChange change = times[component].empty() ? ValueChange() : changeFor(channel, component);
            const auto slopeFactor = static_cast<float>(change.scale == 0 ? 1 : change.scale);
            std::vector<Key>& keys = (track.isRotation() ? angles : track).curves[component].keys;
            forEachChosen(keys, times[component], [&](std::size_t index) {
                Key& key = keys[index];
                const float value =
                    std::clamp(static_cast<float>(key.value * change.scale + change.shift), bounds[0], bounds[1]);
                if (std::exchange(key.value, value) != value && track.isRotation()) {
                    turned[index] = true;
                }
                key.in.slope *= slopeFactor;
                key.out.slope *= slopeFactor;
            });
        }
        for (std::size_t index = 0; index < turned.size(); ++index) {
            if (turned[index]) {
                setRotationKey(track, index, fromEuler(keyValues(angles, index), EulerOrder::XYZ));
            }
        }
        retimeTrack(track, times, retiming);
    });
}

void setTangents(Document& document, const EditContext& context, const KeySelection& selection, Tangents tangents) {
    changeKeys(document, context, selection, [tangents](const Track& track, Key& key) {
        const Interpolation turning = tangents == Tangents::Linear ? Interpolation::Linear : Interpolation::Squad;
        key.interpolation = track.isRotation() ? turning : Interpolation::Bezier;
        key.tangents = track.isRotation() && isHandSet(tangents) ? Tangents::Auto : tangents;
        if (tangents == Tangents::Aligned) {
            key.in.slope = key.out.slope = (key.in.slope + key.out.slope) / 2;
        }
    });
}

void setWeighted(Document& document, const EditContext& context, const KeySelection& selection, bool weighted) {
    changeKeys(document, context, selection, [weighted](const Track& track, Key& key) {
        key.weighted = weighted && !track.isRotation();
        if (!weighted) {
            key.in.weight = key.out.weight = Handle::unweighted;
        }
    });
}

void setEasing(Document& document, const EditContext& context, const KeySelection& selection,
               std::optional<Easing> easing, std::optional<EaseSide> side) {
    changeKeys(document, context, selection, [=](const Track&, Key& key) {
        key.interpolation = Interpolation::Eased;
        key.easing = easing.value_or(key.easing);
        key.side = side ? *side : key.side;
    });
}

void setExtrapolation(Document& document, const EditContext& context, const KeySelection& selection, bool after,
                      Extrapolation mode) {
    changeCurves(document, context, selection,
                 [=](const Channel&, Curve& curve, int) { (after ? curve.after : curve.before) = mode; });
}

void setNoise(Document& document, const EditContext& context, const KeySelection& selection,
              const std::optional<Noise>& noise) {
    changeCurves(document, context, selection, [&](const Channel& channel, Curve& curve, int component) {
        curve.noise = component < 3 && document.findProperty(channel) ? noise : std::nullopt;
        if (curve.noise) {
            curve.noise->amplitude /= static_cast<float>(document.findProperty(channel)->displayFactor());
            curve.noise->seed += component;
        }
    });
}

KeySelection insertKeys(Document& document, const EditContext& context, const KeySelection& selection, double time) {
    return changeTracks(document, context, selection, [time](const Channel&, Track& track, ChosenTimes& times) {
        for (int component = 0; component < track.shownComponents(); ++component) {
            if (!times[component].empty() && !track.curves[component].keys.empty()) {
                times[component] = {track.isRotation() ? insertRotationKey(track, time)
                                                       : insertKey(track.curves[component], time)};
            }
        }
    });
}

KeySelection smoothKeys(Document& document, const EditContext& context, const KeySelection& selection) {
    return changeRuns(document, context, selection, [](const Channel&, Track& track, int component, KeyRange run) {
        // The keys beside the run hold it, so that even one key can be smoothed.
        run = {run.first - std::min<std::size_t>(run.first, 1),
               std::min(run.last + 1, track.curves[component].keys.size() - 1)};
        track.isRotation() ? smoothRotation(track, run) : smooth(track.curves[component], run);
    });
}

KeySelection thinKeys(Document& document, const EditContext& context, const KeySelection& selection,
                      const std::function<float(const Channel&)>& toleranceOf) {
    return changeRuns(
        document, context, selection, [&](const Channel& channel, Track& track, int component, KeyRange run) {
            const float own = toleranceOf(channel);
            track.isRotation() ? simplifyRotation(track, run, own) : simplify(track.curves[component], run, own);
        });
}

KeySelection bakeKeys(Document& document, const EditContext& context, const KeySelection& selection) {
    const FrameRange range = document.clip(context.clip).range;
    return changeTracks(document, context, selection, [&](const Channel&, Track& track, ChosenTimes& times) {
        const Track source = track;
        times = timesByCurve(track, times);
        for (int component = 0; component < std::ssize(track.curves); ++component) {
            if (!times[component].empty() && !track.curves[component].keys.empty()) {
                times[component] =
                    bakeCurve(track.curves[component], source, component, times[component], document.rate, range);
            }
        }
        times.back().clear();
    });
}

void tween(Document& document, const EditContext& context, std::span<const Channel> channels, float share,
           Tweening how) {
    bool any = false;
    for (const Channel& channel : channels) {
        const Track* track = document.findProperty(channel) ? layerOf(document, context).find(channel) : nullptr;
        const auto before = track ? keyBeside(*track, context.time, false) : std::nullopt;
        const auto after = track ? keyBeside(*track, context.time, true) : std::nullopt;
        if (before && after && !track->locked && !document.findProperty(channel)->is<bool>()) {
            const Property& property = *document.findProperty(channel);
            const Track plain = withoutNoise(*track);
            const Vec4 stored = document.findFeature(channel)->settings.numbers(property, channel.element);
            const auto valueAt = [&](double time) { return sampleTrack(plain, property, time, stored); };
            const Vec4 straight = mixNumbers(property, valueAt(*before), valueAt(*after),
                                             static_cast<float>((context.time - *before) / (*after - *before)));
            const Vec4 shown = valueAt(context.time);
            const std::array<std::tuple<Vec4, Vec4, float>, 4> mixes{
                {{valueAt(*before), valueAt(*after), share},
                 {shown, straight, -share},
                 {shown, straight, share},
                 {shown, valueAt(share < 0 ? *before : *after), std::abs(share)}}};
            const auto& [from, to, amount] = mixes.at(static_cast<std::size_t>(how));
            setLayerKey(document, context, channel, mixNumbers(property, from, to, amount));
            if (!keyAt(plain.firstKeyed().keys, context.time)) {
                const std::vector now{context.time};
                changeKeys(document, context, {{channel, ChosenTimes{now, now, now, now}}},
                           [](const Track&, Key& key) { key.purpose = KeyPurpose::Breakdown; });
            }
            any = true;
        }
    }
    if (!any) {
        throw Error("To tween, put the playhead between two keys.");
    }
}

void changeTrackSettings(Document& document, const EditContext& context, std::span<const Channel> channels,
                         const std::function<void(Track&)>& change) {
    Layer& layer = layerOf(document, context);
    for (const Channel& channel : channels) {
        if (const Track* before = layer.find(channel)) {
            Track track = *before;
            change(track);
            if (track != *before) {
                layer.set(channel, std::move(track));
            }
        }
    }
}

} // namespace inbetween
