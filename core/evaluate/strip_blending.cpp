#include "core/evaluate/strip_blending.h"

#include "core/document/strip_fit.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/snapshots.h"
#include "core/evaluate/values.h"

#include <ranges>

namespace inbetween {
namespace {

/// The channel that is being worked out, and the strips that move its object.
struct StripBlend {
    StripBlend(const Document& own, const Request& asked, const Channel& address)
        : document(own), request(asked), channel(address), property(*own.findProperty(address)),
          track(stripsMoving(own.clip(asked.clip), address.object)) {}

    Vec4 stored() const { return document.findFeature(channel)->settings.numbers(property, channel.element); }

    Vec4 inSource(const Strip& strip, double into) const {
        return playedNumbers(document, requestWithin(document, request, strip, into), channel);
    }

    /// How far a position moves in each second of a strip's clip. A character's fit carries it instead.
    Vec4 driftOf(const Strip& strip) const {
        if (!strip.travels || channel.feature != Transform::id || channel.property != "position" ||
            (strip.performer && track.fit->isCharacter)) {
            return Vec4::Zero();
        }
        const double duration = loopDuration(document, strip);
        return (inSource(strip, duration) - inSource(strip, 0)) / static_cast<float>(duration);
    }

    Vec4 inStrip(std::size_t index) const {
        const Strip& strip = *track.whole[index];
        const double duration = loopDuration(document, strip);
        const LoopPlace place = strip.placeAt(request.time, duration);
        const auto skipped = [](const Strip& own, std::size_t at) { return at == 0 ? 0 : own.positionAt(own.start); };
        Vec4 numbers = inSource(strip, place.into) +
                       static_cast<float>(place.loops * duration - skipped(strip, index)) * driftOf(strip);
        for (std::size_t earlier = 0; earlier < index; ++earlier) {
            const Strip& own = *track.whole[earlier];
            numbers += static_cast<float>(own.positionAt(track.whole[earlier + 1]->start) - skipped(own, earlier)) *
                       driftOf(own);
        }
        return numbers;
    }

    /// A character's joints turn the short way, however each clip has wound their angles, and switches do not blend.
    Vec4 blended(const Vec4& from, Vec4 to, float share) const {
        if (track.fit && (property.stepwise || property.is<bool>())) {
            return share < 0.5F ? from : to;
        }
        if (track.fit && track.fit->isCharacter && channel.feature == Transform::id && channel.property == "euler" &&
            share < 1) {
            const EulerOrder order = document.object(channel.object).find<Transform>()->order();
            const Quat turned = slerp(fromEuler(from.head<3>(), order), fromEuler(to.head<3>(), order), share);
            to.head<3>() = toEuler(turned, order, (share < 0.5F ? from : to).head<3>());
            return to;
        }
        return mixNumbers(property, from, to, share);
    }

    std::optional<Vec4> patched() const {
        for (const StripPatch& patch :
             std::views::reverse(track.fit ? std::span(track.fit->patches) : std::span<const StripPatch>())) {
            const bool holds = request.time > patch.from - sameTime && request.time < patch.to + sameTime;
            if (const Track* keys = holds ? patch.keys.find(channel) : nullptr) {
                return sampleTrack(*keys, property, request.time, stored());
            }
        }
        return std::nullopt;
    }

    /// One that has played holds its last pose.
    Vec4 withTriggered(Vec4 below) const {
        for (const Strip* strip : track.triggered) {
            const std::vector<double> firings = isKeyed(document, strip->clip, channel)
                                                    ? firingsOf(document, request, strip->trigger)
                                                    : std::vector<double>();
            const double start = document.rate.timeOf(document.clip(request.clip).range.first);
            if (const double time = firings.empty() ? -HUGE_VAL : start + request.time - firings.back();
                time > strip->start - sameTime) {
                below = inSource(*strip, strip->placeAt(time, loopDuration(document, *strip)).into);
            }
        }
        return below;
    }

    Vec4 numbers() const {
        if (const std::optional<Vec4> own = patched()) {
            return withTriggered(*own);
        }
        Vec4 result = stored();
        if (!track.whole.empty()) {
            const auto [index, share] = stripMixAt(track.whole, request.time);
            result = share == 1 ? inStrip(index) : blended(inStrip(index - 1), inStrip(index), share);
        }
        for (const Strip* strip : track.masked) {
            if (const float weight = strip->weightAt(request.time); weight > 0) {
                const LoopPlace place = strip->placeAt(request.time, loopDuration(document, *strip));
                result = blended(result, inSource(*strip, place.into), weight);
            }
        }
        return withTriggered(result);
    }

    const Document& document;
    const Request& request;
    const Channel& channel;
    const Property& property;
    StripTrack track;
};

/// Adds the times in a stretch at which a strip passes some places of its clip. Its pace is taken to be steady there.
void addPassings(const Strip& strip, double from, double to, double duration, std::span<const double> places,
                 std::set<double>& times) {
    const double first = strip.positionAt(from);
    const double last = strip.positionAt(to);
    const auto [low, high] = std::minmax(first, last);
    for (auto loop = std::llround(std::floor(low / duration));
         low < high && static_cast<double>(loop) * duration <= high; ++loop) {
        for (const double place : places) {
            if (const double position = static_cast<double>(loop) * duration + place;
                position > low - sameTime && position < high + sameTime) {
                times.insert(std::lerp(from, to, (position - first) / (last - first)));
            }
        }
    }
}

} // namespace

Vec4 numbersFromStrips(const Document& document, const Request& request, const Channel& channel) {
    return StripBlend(document, request, channel).numbers();
}

double loopDuration(const Document& document, const Strip& strip) {
    return document.rate.timeOf(std::max(1, document.clip(strip.clip).range.count() - 1));
}

Request requestWithin(const Document& document, Request request, const Strip& strip, double into) {
    request.clip = strip.clip;
    return request.at(document.rate.timeOf(document.clip(strip.clip).range.first) + into);
}

std::set<double> playedKeyTimes(const Document& document, const Clip& clip, const Channel& channel, double until) {
    std::set<double> times;
    for (const ObjectId layer : clip.layerIds()) {
        if (const Track* track = clip.layer(layer).find(channel)) {
            std::ranges::transform(track->firstKeyed().keys, std::inserter(times, times.end()), &Key::time);
        }
    }
    for (const Strip* strip : stripsMoving(clip, channel.object).all()) {
        const Clip& source = document.clip(strip->clip);
        const double duration = loopDuration(document, *strip);
        const double first = document.rate.timeOf(source.range.first);
        std::vector<double> places;
        std::ranges::transform(playedKeyTimes(document, source, channel, first + duration), std::back_inserter(places),
                               [&](double time) { return std::clamp(time - first, 0.0, duration); });
        if (places.empty()) {
            continue;
        }
        times.insert(strip->start);
        const double end = std::min(strip->end, until + document.rate.timeOf(1));
        const int steps = strip->warp ? std::max(document.rate.nearestFrame(end - strip->start), 1) : 1;
        for (int step = 0; step < steps && end > strip->start; ++step) {
            const auto timeAfter = [&](int count) {
                return strip->warp ? strip->start + document.rate.timeOf(count) : std::lerp(strip->start, end, count);
            };
            addPassings(*strip, timeAfter(step), timeAfter(step + 1), duration, places, times);
        }
    }
    return times;
}

} // namespace inbetween
