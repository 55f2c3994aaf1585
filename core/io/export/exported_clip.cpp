#include "core/io/export/exported_clip.h"

#include <algorithm>

namespace inbetween {

namespace {

void addTimesOfKeys(const Layer& layer, double timeStep, std::vector<double>& times) {
    for (const auto& [object, tracks] : layer.tracks) {
        for (const auto& [channel, track] : tracks) {
            for (const Curve& curve : track->curves) {
                for (std::size_t index = 0; index < curve.keys.size(); ++index) {
                    times.push_back(curve.keys[index].time);
                    if (index > 0 && curve.keys[index - 1].interpolation == Interpolation::Step) {
                        times.push_back(curve.keys[index].time * (1 - 3 * timeStep) - 3 * sameTime);
                    }
                }
            }
        }
        std::ranges::sort(times); // Repeats are dropped as they come: a long take's would fill gigabytes.
        times.erase(std::ranges::unique(times).begin(), times.end());
    }
}

} // namespace

ExportedClip::ExportedClip(const Document& document, ClipId clip, const ModelExport& job, bool hasFloatTimes,
                           Warnings& leftOut)
    : id(clip), first(document.rate.timeOf(document.clip(clip).range.first)),
      last(document.rate.timeOf(document.clip(clip).range.last)),
      timeStep_(hasFloatTimes ? std::numeric_limits<float>::epsilon() : 0) {
    const Clip& own = document.clip(clip);
    std::vector<double> wanted;
    std::ranges::for_each(own.layerIds(), [&](ObjectId layer) { addTimesOfKeys(own.layer(layer), timeStep_, wanted); });
    if (!job.fromZero && !job.frames && !wanted.empty()) {
        first = std::min(first, std::max(wanted.front(), 0.0));
        last = wanted.back() > last + sameTime ? wanted.back() : last;
    }
    if (!job.fromZero && first < 0) {
        warnOnce(leftOut, "A file has no times before zero, so %1 starts at 0 s.", inQuotes(own.name));
    }
    shift = job.fromZero || first < 0 ? -first : 0;
    const double perFrame = std::ceil(48 / document.rate.fps());
    for (auto step = std::llround(document.rate.frameAt(first) * perFrame);
         step <= std::llround(document.rate.frameAt(last) * perFrame); ++step) {
        wanted.push_back(document.rate.timeOf(static_cast<double>(step) / perFrame));
    }
    wanted.insert(wanted.end(), {first, last});
    addTimes(wanted);
}

void ExportedClip::addTimes(std::span<const double> more) {
    for (const double time : more) {
        if (first <= time && time <= last) {
            times.push_back(storable(time));
        }
    }
    std::ranges::sort(times);
    const auto isSame = [this](double one, double other) { return other - one < shortestGap(other); };
    times.erase(std::ranges::unique(times, isSame).begin(), times.end());
    times.back() = last; // Players hold the last key, so it has the last value even if its time is rounded.
}

void ExportedClip::addMissedTimes(std::span<const double> missed) {
    std::vector<double> unsampled;
    for (const double time : missed) {
        const auto near = std::ranges::lower_bound(times, time - shortestGap(time));
        if (near != times.end() && *near < time + shortestGap(time)) {
            *near = time;
        } else {
            unsampled.push_back(time);
        }
    }
    addTimes(unsampled);
}

double ExportedClip::storable(double time) const {
    if (timeStep_ == 0) {
        return time;
    }
    const auto stored = static_cast<float>(time + shift);
    return (stored > time + shift + 1e-12 ? std::nextafter(stored, 0.0F) : stored) - shift;
}

std::vector<double> ExportedClip::storedTimes(std::span<const double> kept) const {
    std::vector<double> stored;
    const auto jumpsAfter = [&](std::size_t index) {
        return index + 1 < kept.size() && kept[index + 1] - kept[index] < 2.5 * shortestGap(kept[index]);
    };
    for (std::size_t index = 0; index < kept.size(); ++index) {
        const double time = storable(kept[index]) + shift;
        // Times were rounded down. The start of a jump is moved one float later, so that it does not precede its frame.
        const bool startsJump = timeStep_ * time > 0 && jumpsAfter(index) && (index == 0 || !jumpsAfter(index - 1));
        stored.push_back(startsJump ? std::nextafter(static_cast<float>(time), HUGE_VALF) : time);
    }
    return stored;
}

} // namespace inbetween
