#pragma once

#include "core/io/export/model_export.h"

#include <functional>
#include <map>

namespace inbetween {

/// The part of a clip that is exported, and the times at which it is baked.
struct ExportedClip {
    ExportedClip(const Document& document, ClipId clip, const ModelExport& job, bool hasFloatTimes, Warnings& leftOut);

    ClipId id;
    double first;
    double last;
    double shift = 0; ///< Added to each time in the file.
    /// Where baking starts from: each frame, at least 48 times a second, each key, and just before each step.
    std::vector<double> times;

    /// Adds samples where the file was off. An existing sample moves to the exact time, unrounded, since near a
    /// straight limb IK amplifies a rounding of the time into a visible distance.
    void addMissedTimes(std::span<const double> missed);
    /// The nearest time at or before this one that the file holds exactly. So a step is never late.
    double storable(double time) const;
    /// The least time between two samples. Readers merge keys that are closer.
    double shortestGap(double time) const { return 1.1 * sameTime + timeStep_ * (time + shift); }
    /// The file's times for some of the samples.
    std::vector<double> storedTimes(std::span<const double> kept) const;

private:
    void addTimes(std::span<const double> more);

    double timeStep_; ///< The relative precision of the times that the file holds.
};

/// Samples something at the given times, and then between them until straight lines follow it. Each gap is tested in
/// its middle, and the one that fits worst is halved next, so a jump ends up between samples 0.2 ms apart.
/// `errorOf(before, after, share, between)` is 1 at the tolerance. `take(time, sample)` gets them in order.
template <class SampleAt, class ErrorOf, class Take>
void sampleAdaptively(const ExportedClip& clip, std::span<const double> times, SampleAt&& sampleAt, ErrorOf&& errorOf,
                      Take&& take) {
    // Rounding noise never fits, and would otherwise fill the memory on a long take.
    const std::size_t mostInOneGap = std::clamp<std::size_t>(400'000 / times.size(), 24, 256);
    std::map<double, std::invoke_result_t<SampleAt, double>> samples;
    samples.emplace(times.front(), sampleAt(times.front()));
    for (const double end : times.subspan(1)) {
        std::multimap<float, std::pair<double, double>> gaps{{0, {samples.begin()->first, end}}};
        samples.emplace(end, sampleAt(end));
        while (!gaps.empty() && samples.size() < mostInOneGap) {
            const auto [from, to] = gaps.extract(std::prev(gaps.end())).mapped();
            const double middle = clip.storable((from + to) / 2);
            if (std::min(middle - from, clip.storable(to) - middle) < clip.shortestGap(to)) {
                continue;
            }
            const auto& between = samples.emplace(middle, sampleAt(middle)).first->second;
            const auto share = static_cast<float>((middle - from) / (to - from));
            if (const float error = errorOf(samples.at(from), samples.at(to), share, between); error > 1) {
                gaps.insert({{error, {from, middle}}, {error, {middle, to}}});
            }
        }
        for (; samples.size() > 1; samples.erase(samples.begin())) {
            take(samples.begin()->first, samples.begin()->second);
        }
    }
    take(samples.begin()->first, samples.begin()->second);
}

} // namespace inbetween
