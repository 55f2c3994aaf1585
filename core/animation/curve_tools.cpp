#include "core/animation/curve_tools.h"

#include "core/animation/tangents.h"
#include "core/math/rotation.h"

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

namespace inbetween {
namespace {

using Point = Eigen::Vector2d; // A time and a value.

void fixHandles(Key& key) {
    if (!isHandSet(key.tangents)) {
        key.tangents = key.in.slope == key.out.slope ? Tangents::Aligned : Tangents::Broken;
    }
}

/// Restores the curve's invariant by fixing each handle that would otherwise move.
void keepSlopes(Curve& curve) {
    Curve refreshed = curve;
    refreshTangents(refreshed);
    for (std::size_t index = 0; index < curve.keys.size(); ++index) {
        Key& key = curve.keys[index];
        const Key& moved = refreshed.keys[index];
        const bool inMatters = index == 0 ? key.interpolation == Interpolation::Bezier
                                          : curve.keys[index - 1].interpolation == Interpolation::Bezier;
        if ((inMatters && moved.in != key.in) || (key.interpolation == Interpolation::Bezier && moved.out != key.out)) {
            fixHandles(key);
        } else {
            key = moved;
        }
    }
}

/// De Casteljau's construction. It shortens the outer handles, and gives the key between them.
Key splitBezier(Key& from, Key& to, double time) {
    const double duration = to.time - from.time;
    const double u = bezierParameter(from, to, time);
    const auto between = [u](const Point& a, const Point& b) -> Point { return a + u * (b - a); };
    const Point start(from.time, from.value);
    const Point end(to.time, to.value);
    const Point leaving = start + duration * from.out.weight * Point(1, from.out.slope);
    const Point arriving = end - duration * to.in.weight * Point(1, to.in.slope);
    const Point first = between(start, leaving);
    const Point last = between(arriving, end);
    const Point in = between(first, between(leaving, arriving));
    const Point out = between(between(leaving, arriving), last);

    Key key{.time = time, .value = static_cast<float>(between(in, out).y()), .tangents = Tangents::Aligned};
    key.in.slope = key.out.slope = static_cast<float>((out.y() - in.y()) / std::max(out.x() - in.x(), 1e-9));
    if (from.out.weight != Handle::unweighted || to.in.weight != Handle::unweighted) {
        const auto weight = [](double reach, double span) {
            return std::clamp(static_cast<float>(reach / span), 0.0F, Handle::longest);
        };
        from.out.weight = weight(first.x() - from.time, time - from.time);
        key.in.weight = weight(time - in.x(), time - from.time);
        key.out.weight = weight(out.x() - time, to.time - time);
        to.in.weight = weight(to.time - last.x(), to.time - time);
        key.weighted = true;
    }
    return key;
}

/// Douglas and Peucker (1973): joins the ends of a range, or else divides it where `worstKey` says that would err most.
/// Gives the ranges that can be joined, in order.
std::vector<KeyRange> joinableRanges(KeyRange whole,
                                     const std::function<std::optional<std::size_t>(KeyRange)>& worstKey) {
    std::vector<KeyRange> joined;
    for (std::vector<KeyRange> waiting{whole}; !waiting.empty();) {
        const KeyRange range = waiting.back();
        waiting.pop_back();
        if (range.last < range.first + 2) {
            continue;
        }
        if (const std::optional<std::size_t> worst = worstKey(range)) {
            const std::size_t split = std::clamp(*worst, range.first + 1, range.last - 1);
            waiting.insert(waiting.end(), {{split, range.last}, {range.first, split}});
        } else {
            joined.push_back(range);
        }
    }
    return joined;
}

/// Where to divide a range, if `errorAt(span, time)` is anywhere too large: at the key nearest to where it is largest.
/// The margin covers what lies between the samples.
template <class ErrorAt>
std::optional<std::size_t> worstSample(const KeyList& keys, KeyRange range, float tolerance, ErrorAt&& errorAt) {
    const std::size_t spans = range.last - range.first;
    std::optional<std::size_t> worst;
    float largest = 0.95F * tolerance;
    for (std::size_t span = range.first; span < range.last; ++span) {
        // Against one curve over many straight spans, the error peaks at or very near a key.
        const int samples = keys[span].interpolation == Interpolation::Linear && spans >= 8 ? 2 : 16;
        for (int step = 0; step <= samples; ++step) {
            const float error = errorAt(span, std::lerp(keys[span].time, keys[span + 1].time, 1.0 * step / samples));
            if (error > largest) {
                largest = error;
                worst = span + (2 * step > samples ? 1 : 0);
            }
        }
        // On a long cycle the worst key is often near an end, and dividing there would take quadratic time.
        if (worst && spans > 256) {
            return range.first + spans / 2;
        }
    }
    return worst;
}

void removeInside(std::vector<Key>& keys, std::span<const KeyRange> ranges) {
    std::vector<Key> kept;
    auto next = keys.begin();
    for (const KeyRange& range : ranges) {
        kept.insert(kept.end(), next, keys.begin() + static_cast<std::ptrdiff_t>(range.first + 1));
        next = keys.begin() + static_cast<std::ptrdiff_t>(range.last);
    }
    kept.insert(kept.end(), next, keys.end());
    keys = std::move(kept);
}

/// Gives keys between straight spans the slope of the motion that they are samples of.
void estimateSlopes(std::vector<Key>& keys, KeyRange range) {
    for (std::size_t index = range.first; index <= range.last; ++index) {
        const Key& before = keys[index > range.first ? index - 1 : index];
        const Key& after = keys[std::min(index + 1, range.last)];
        const auto slope = static_cast<float>((after.value - before.value) / (after.time - before.time));
        if (index > range.first && before.interpolation != Interpolation::Bezier) {
            keys[index].in.slope = slope;
        }
        if (index < range.last && keys[index].interpolation != Interpolation::Bezier) {
            keys[index].out.slope = slope;
        }
        if (isHandSet(keys[index].tangents) && keys[index].in.slope != keys[index].out.slope) {
            keys[index].tangents = Tangents::Broken;
        }
    }
}

/// The ends of the one span that would stand for a range.
std::pair<Key, Key> joinedSpan(const KeyList& keys, KeyRange range) {
    std::pair ends(keys[range.first], keys[range.last]);
    ends.first.out.weight = ends.second.in.weight = Handle::unweighted;
    if (ends.first.interpolation != Interpolation::Step) {
        ends.first.interpolation = Interpolation::Bezier;
    }
    return ends;
}

void replaceEasedSpan(Curve& curve, std::size_t span) {
    const Key from = curve.keys[span];
    const Key to = curve.keys[span + 1];
    const int count = std::clamp(static_cast<int>((to.time - from.time) / (4 * sameTime)), 1, 2048);
    std::vector<Key> inner;
    for (int step = 1; step < count; ++step) {
        const double time = std::lerp(from.time, to.time, 1.0 * step / count);
        inner.push_back(
            Key{.time = time, .value = interpolate(from, to, time), .interpolation = Interpolation::Linear});
    }
    curve.keys[span].interpolation = Interpolation::Linear;
    curve.keys.edit().insert(curve.keys.begin() + static_cast<std::ptrdiff_t>(span + 1), inner.begin(), inner.end());
    simplify(curve, {span, span + count}, std::max(5e-4F * std::abs(to.value - from.value), 1e-6F));
}

/// Where a key goes: a curve that repeats has no keys outside its own cycle.
double insertionTime(const Curve& curve, double time) {
    const Extrapolation mode = time < curve.keys.front().time ? curve.before : curve.after;
    return mode == Extrapolation::Hold || curve.keys.size() == 1 ? time : fold(curve, time).time;
}

} // namespace

double insertKey(Curve& curve, double time) {
    std::vector<Key>& keys = curve.keys;
    time = insertionTime(curve, time);
    const bool inside = keys.front().time < time && time < keys.back().time;
    if (inside && !keyAt(keys, time) && keys[spanAt(keys, time)].interpolation == Interpolation::Eased) {
        replaceEasedSpan(curve, spanAt(keys, time));
    }
    if (const std::optional<std::size_t> there = keyAt(keys, time)) {
        return keys[*there].time;
    }
    const std::size_t span = spanAt(keys, time);
    Key key{.time = time,
            .value = sample({keys, curve.before, curve.after}, time),
            .interpolation = keys[span].interpolation};
    if (inside && key.interpolation == Interpolation::Bezier) {
        key = splitBezier(keys[span], keys[span + 1], time);
    } else if (!inside) { // Beyond its keys the curve is a straight line.
        Key& end = keys[span];
        const auto slope = static_cast<float>((key.value - end.value) / (time - end.time));
        key.in.slope = key.out.slope = (time < end.time ? end.in : end.out).slope = slope;
        end.tangents = isHandSet(end.tangents) && end.in.slope != end.out.slope ? Tangents::Broken : end.tangents;
    }
    keys.insert(std::ranges::upper_bound(keys, time, {}, &Key::time), key);
    keepSlopes(curve);
    return time;
}

double insertRotationKey(Track& track, double time) {
    time = insertionTime(track.curves[0], time);
    const KeyList timing = track.curves[0].keys;
    if (const std::optional<std::size_t> there = keyAt(timing, time)) {
        return timing[*there].time;
    }
    Key key = timing[spanAt(timing, time)];
    const Quat rotation = sampleRotation(withoutNoise(track), time);
    for (int component = 0; component < 4; ++component) {
        Curve& curve = track.curves[component];
        if (key.interpolation == Interpolation::Bezier) {
            insertKey(curve, time);
        } else {
            key.time = time;
            key.value = rotation.coeffs()[component];
            curve.keys.edit().insert(std::ranges::upper_bound(curve.keys, time, {}, &Key::time), key);
        }
    }
    return time;
}

void unrollCycles(Curve& curve, std::span<const double> times, bool mayCopy) {
    const auto repeats = [](Extrapolation mode) { return mode >= Extrapolation::Cycle; };
    if (curve.keys.size() < 2 || !(repeats(curve.before) || repeats(curve.after))) {
        return;
    }
    const Curve cycle{curve.keys, curve.before, curve.after};
    const double period = cycle.keys.back().time - cycle.keys.front().time;
    const float rise = cycle.keys.back().value - cycle.keys.front().value;
    const auto extend = [&](Extrapolation& mode, double reach, int way) {
        const bool joins = mode == Extrapolation::CycleWithOffset || (mode == Extrapolation::Cycle && rise == 0);
        const auto count = static_cast<int>(std::min(std::ceil(reach / period), 1e5));
        for (int copy = 1;
             mayCopy && joins && copy <= count && curve.keys.size() < cycle.keys.size() + 4 * times.size(); ++copy) {
            std::vector<Key> keys = rescaled(cycle, 1, way * copy * double{rise}).keys.copy();
            std::ranges::for_each(keys, [&](Key& key) { key.time += way * copy * period; });
            // The key at a seam arrives as the cycle's last does, and leaves as its first.
            std::vector<Key>& earlier = way > 0 ? curve.keys.edit() : keys;
            std::vector<Key>& later = way > 0 ? keys : curve.keys.edit();
            later.front().in = earlier.back().in;
            later.front().tangents = Tangents::Broken;
            earlier.pop_back();
            earlier.insert(earlier.end(), later.begin(), later.end());
            curve.keys = std::vector(earlier);
        }
        if (repeats(std::exchange(mode, repeats(mode) ? Extrapolation::Hold : mode))) {
            const auto before = std::ranges::lower_bound(times, curve.keys.front().time - sameTime);
            const auto after = std::ranges::upper_bound(times, curve.keys.back().time + sameTime);
            const std::vector<Key> baked =
                bakedKeys(cycle, way > 0 ? std::span(after, times.end()) : std::span(times.begin(), before));
            curve.keys.edit().insert(way > 0 ? curve.keys.end() : curve.keys.begin(), baked.begin(), baked.end());
        }
    };
    extend(curve.after, times.back() - cycle.keys.back().time, 1);
    extend(curve.before, cycle.keys.front().time - times.front(), -1);
    keepSlopes(curve);
}

void simplify(Curve& curve, KeyRange range, float tolerance) {
    std::vector<Key>& keys = curve.keys;
    if (range.last < range.first + 2) {
        return;
    }
    estimateSlopes(keys, range);
    const std::vector<KeyRange> joined = joinableRanges(range, [&](KeyRange part) {
        const std::pair<Key, Key> ends = joinedSpan(keys, part);
        return worstSample(keys, part, tolerance, [&](std::size_t span, double time) {
            const Key& from = keys[span];
            // A step is measured up to its edge, and not at the value that it jumps to.
            const float was =
                from.interpolation == Interpolation::Step ? from.value : interpolate(from, keys[span + 1], time);
            const float now = ends.first.interpolation == Interpolation::Step
                                  ? ends.first.value
                                  : interpolate(ends.first, ends.second, time);
            return from.interpolation == Interpolation::Eased ? HUGE_VALF : std::abs(now - was);
        });
    });
    for (const KeyRange& part : joined) {
        std::tie(keys[part.first], keys[part.last]) = joinedSpan(keys, part);
    }
    removeInside(keys, joined);
    keepSlopes(curve);
}

void simplifyRotation(Track& track, KeyRange range, float tolerance) {
    const Track original = withoutNoise(track);
    const KeyList& keys = original.curves[0].keys;
    // A spline's path depends on the keys beside it too, and in a loop on those across the seam.
    const auto shapesSpline = [&](std::size_t span) {
        return std::ranges::any_of(std::array{span, span + 1, span + keys.size() - 2}, [&](std::size_t near) {
            return keys[near % (keys.size() - 1)].interpolation == Interpolation::Squad;
        });
    };
    const std::vector<KeyRange> joined = joinableRanges(range, [&](KeyRange part) {
        return worstSample(keys, part, tolerance, [&](std::size_t span, double time) {
            const double share = (time - keys[part.first].time) / (keys[part.last].time - keys[part.first].time);
            const Quat now =
                slerp(rotationKey(original, part.first), rotationKey(original, part.last), static_cast<float>(share));
            const Quat was = keys[span].interpolation == Interpolation::Step ? rotationKey(original, span)
                                                                             : sampleRotation(original, time);
            const bool kept = keys[span].interpolation == Interpolation::Eased || shapesSpline(span);
            return kept ? HUGE_VALF : now.angularDistance(was);
        });
    });
    for (Curve& curve : track.curves) {
        for (const KeyRange& part : joined) {
            curve.keys[part.first].interpolation = Interpolation::Linear;
        }
        removeInside(curve.keys, joined);
    }
}

void smooth(Curve& curve, KeyRange range) {
    const KeyList before = curve.keys;
    for (std::size_t index = range.first + 1; index < range.last; ++index) {
        const Key& from = before[index - 1];
        const Key& to = before[index + 1];
        const auto share = static_cast<float>((before[index].time - from.time) / (to.time - from.time));
        curve.keys[index].value = (before[index].value + std::lerp(from.value, to.value, share)) / 2;
    }
}

void smoothRotation(Track& track, KeyRange range) {
    const Track before = track;
    const KeyList& keys = before.curves[0].keys;
    for (std::size_t index = range.first + 1; index < range.last; ++index) {
        const double share = (keys[index].time - keys[index - 1].time) / (keys[index + 1].time - keys[index - 1].time);
        const Quat straight =
            slerp(rotationKey(before, index - 1), rotationKey(before, index + 1), static_cast<float>(share));
        setRotationKey(track, index, slerp(rotationKey(before, index), straight, 0.5F));
    }
}

std::vector<Key> bakedKeys(const Curve& curve, std::span<const double> times) {
    std::vector<Key> keys(times.size());
    std::ranges::transform(times, keys.begin(), [&](double time) {
        const Key& source = curve.keys[spanAt(curve.keys, fold(curve, time).time + sameTime)];
        const bool stepped = source.interpolation == Interpolation::Step;
        return Key{.time = time,
                   .value = sample(curve, time),
                   .interpolation = stepped ? Interpolation::Step : Interpolation::Linear};
    });
    return keys;
}

void dragHandle(Curve& curve, std::size_t index, bool outgoing, double seconds, float rise) {
    Key& key = curve.keys[index];
    const double duration = handleSpan(curve.keys, index, outgoing);
    const double reach = std::max(outgoing ? seconds : -seconds, duration / 100);
    Handle& handle = outgoing ? key.out : key.in;
    fixHandles(key);
    handle.slope = static_cast<float>((outgoing ? rise : -rise) / reach);
    if (key.weighted) {
        handle.weight = static_cast<float>(std::min(reach / duration, 1.0));
    }
    if (key.tangents == Tangents::Aligned) {
        key.in.slope = key.out.slope = handle.slope;
    }
}

Curve rescaled(Curve curve, double factor, double shift) {
    for (Key& key : curve.keys) {
        key.value = static_cast<float>(key.value * factor + shift);
        key.in.slope = static_cast<float>(key.in.slope * factor);
        key.out.slope = static_cast<float>(key.out.slope * factor);
    }
    return curve;
}

Curve stretched(Curve curve, double factor) {
    for (Key& key : curve.keys) {
        key.time *= factor;
        key.in.slope = static_cast<float>(key.in.slope / factor);
        key.out.slope = static_cast<float>(key.out.slope / factor);
    }
    refreshTangents(curve);
    return curve;
}

} // namespace inbetween
