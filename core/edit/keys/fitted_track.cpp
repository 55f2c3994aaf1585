#include "core/edit/keys/fitted_track.h"

#include "core/animation/curve_fitting.h"
#include "core/animation/curve_tools.h"
#include "core/document/limits.h"
#include "core/edit/values.h"

namespace inbetween {
namespace {

Track keyedOnEveryFrame(const Property& property, const Rate& rate, FrameRange range,
                        const std::function<Vec4(double)>& numbersAt) {
    const bool steps = !property.is<Quat>();
    Track track{std::vector<Curve>(property.components)};
    Vec4 last = Vec4::Constant(NAN);
    for (int frame = range.first; frame <= range.last; ++frame) {
        const Vec4 numbers = numbersAt(rate.timeOf(frame));
        for (int component = 0; component < property.components && (!steps || numbers != last); ++component) {
            track.curves[component].keys.push_back(
                Key{.time = rate.timeOf(frame),
                    .value = numbers[component],
                    .interpolation = steps ? Interpolation::Step : Interpolation::Linear});
        }
        last = numbers;
    }
    refreshTrack(track);
    return track;
}

} // namespace

Track fittedTrack(const Property& property, const Rate& rate, FrameRange range,
                  const std::function<Vec4(double)>& numbersAt) {
    // In radians or metres. A chain of twenty joints, two metres long, then stays within a tenth of a millimetre.
    constexpr float onFrames = 4e-6F;
    constexpr float betweenFrames = 2e-3F;
    if (property.is<Quat>() || property.is<bool>() || property.stepwise) {
        Track track = keyedOnEveryFrame(property, rate, range, numbersAt);
        if (property.is<Quat>()) {
            simplifyRotation(track, {0, track.curves[0].keys.size() - 1}, onFrames);
        }
        return track;
    }
    std::vector<std::vector<FitSample>> samples(property.components);
    for (int half = 2 * range.first; half <= 2 * range.last; ++half) {
        const double time = rate.timeOf(half / 2.0);
        const Vec4 numbers = numbersAt(time);
        for (int component = 0; component < property.components; ++component) {
            const float rounding = 2e-7F * std::abs(numbers[component]);
            samples[component].push_back(
                {time, numbers[component], rounding + (half % 2 == 0 ? onFrames : betweenFrames), half % 2 == 0});
        }
    }
    Track track;
    std::ranges::transform(samples, std::back_inserter(track.curves), [](const auto& own) { return fitCurve(own); });
    refreshTrack(track);
    return track;
}

FrameRange animatedRange(const Document& document, const Clip& clip) {
    double first = clip.range.first;
    double last = clip.range.last;
    const auto include = [&](double from, double to) {
        first = std::min(first, std::floor(document.rate.frameAt(from + sameTime)));
        last = std::max(last, std::ceil(document.rate.frameAt(to - sameTime)));
    };
    for (const ObjectId layer : clip.layerIds()) {
        if (const auto times = clip.layer(layer).keyedTimes()) {
            include(times->first, times->second);
        }
    }
    std::ranges::for_each(clip.strips, [&](const Strip& strip) { include(strip.start, strip.end); });
    refuseMoreThan("It passes the limit of %1 frames that can be turned into keys.", 200'000,
                   static_cast<std::size_t>(last - first));
    return {static_cast<int>(first), static_cast<int>(last)};
}

} // namespace inbetween
