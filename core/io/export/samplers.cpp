#include "core/io/export/samplers.h"

#include "core/math/rotation.h"

namespace inbetween {
namespace {

/// Null if glTF has nothing like these spans.
const char* interpolationOf(std::span<const Curve* const> curves) {
    std::set<Interpolation> kinds;
    for (const Curve* curve : curves) {
        for (std::size_t index = 0; index + 1 < curve->keys.size(); ++index) {
            const Key& key = curve->keys[index];
            const bool weighted =
                key.out.weight != Handle::unweighted || curve->keys[index + 1].in.weight != Handle::unweighted;
            kinds.insert(key.interpolation == Interpolation::Bezier && weighted ? Interpolation::Eased
                                                                                : key.interpolation);
        }
    }
    if (kinds == std::set{Interpolation::Step}) {
        return "STEP";
    }
    kinds.erase(Interpolation::Linear);
    if (kinds.empty()) {
        return "LINEAR";
    }
    return kinds == std::set{Interpolation::Bezier} ? "CUBICSPLINE" : nullptr;
}

float slopeOver(const Key& from, const Key& to, float own) {
    return from.interpolation == Interpolation::Linear
               ? static_cast<float>((to.value - from.value) / (to.time - from.time))
               : own;
}

/// Keeps the samples without which `errorOf(from, to, index)` would pass 1.
TrackSampler simplified(const Eigen::MatrixXf& values, std::span<const double> times, const ExportedClip& clip,
                        const std::function<float(Eigen::Index, Eigen::Index, Eigen::Index, float)>& errorOf) {
    std::set<Eigen::Index> kept{0, values.cols() - 1};
    for (std::vector<std::pair<Eigen::Index, Eigen::Index>> spans{{0, values.cols() - 1}}; !spans.empty();) {
        const auto [from, to] = spans.back();
        spans.pop_back();
        std::pair<float, Eigen::Index> worst{1, -1};
        // On a long cycle the worst sample is often near an end, and splitting there would take quadratic time.
        const bool isLong = to - from > 1024;
        for (Eigen::Index index = from + 1; index < to && (!isLong || worst.second < 0); ++index) {
            const auto share = static_cast<float>((times[index] - times[from]) / (times[to] - times[from]));
            if (const float error = errorOf(from, to, index, share); error > worst.first) {
                worst = {error, isLong ? (from + to) / 2 : index};
            }
        }
        if (worst.second >= 0) {
            kept.insert(worst.second);
            spans.insert(spans.end(), {{from, worst.second}, {worst.second, to}});
        }
    }
    std::vector<double> keptTimes;
    std::ranges::transform(kept, std::back_inserter(keptTimes), [&](Eigen::Index index) { return times[index]; });
    return {.times = clip.storedTimes(keptTimes), .values = values(Eigen::all, std::vector(kept.begin(), kept.end()))};
}

} // namespace

std::optional<TrackSampler> samplerOfKeys(std::span<const Curve* const> curves, const Eigen::VectorXf& stored,
                                          const ExportedClip& clip) {
    std::vector<const Curve*> keyed;
    std::ranges::copy_if(curves, std::back_inserter(keyed),
                         [](const Curve* curve) { return curve && !curve->keys.empty(); });
    const auto isPlain = [&](const Curve* curve) {
        return !curve->noise && curve->before == Extrapolation::Hold && curve->after == Extrapolation::Hold &&
               curve->keys.hasTimesOf(keyed.front()->keys) && curve->keys.front().time >= clip.first - sameTime &&
               curve->keys.back().time <= clip.last + sameTime;
    };
    const char* interpolation =
        keyed.empty() || !std::ranges::all_of(keyed, isPlain) ? nullptr : interpolationOf(keyed);
    if (!interpolation) {
        return std::nullopt;
    }
    TrackSampler sampler{interpolation};
    std::ranges::transform(keyed.front()->keys, std::back_inserter(sampler.times),
                           [&](const Key& key) { return std::max(key.time + clip.shift, 0.0); });
    const Eigen::Index count = std::ssize(sampler.times);
    const Eigen::Index width = sampler.isCubic() ? 3 : 1;
    sampler.values.setZero(stored.size(), width * count);
    for (Eigen::Index row = 0; row < stored.size(); ++row) {
        const std::vector<Key> keys = curves[row] ? curves[row]->keys.copy() : std::vector<Key>();
        for (Eigen::Index index = 0; index < count; ++index) {
            sampler.values(row, width * index + width / 2) = keys.empty() ? stored[row] : keys[index].value;
            if (sampler.isCubic() && !keys.empty() && index + 1 < count) {
                sampler.values(row, 3 * index + 2) = slopeOver(keys[index], keys[index + 1], keys[index].out.slope);
                sampler.values(row, 3 * index + 3) = slopeOver(keys[index], keys[index + 1], keys[index + 1].in.slope);
            }
        }
    }
    return sampler;
}

TrackSampler bakedSampler(const Eigen::MatrixXf& values, std::span<const double> times, const ExportedClip& clip,
                          const Eigen::VectorXf& weights, float tolerance) {
    return simplified(values, times, clip, [&](Eigen::Index from, Eigen::Index to, Eigen::Index index, float share) {
        return (values.col(from) + share * (values.col(to) - values.col(from)) - values.col(index))
                   .cwiseAbs()
                   .dot(weights) /
               tolerance;
    });
}

TrackSampler bakedRotations(Eigen::MatrixXf values, std::span<const double> times, const ExportedClip& clip,
                            float tolerance) {
    constexpr float widestSpan = radians(20);
    for (Eigen::Index index = 1; index < values.cols(); ++index) {
        values.col(index) *= values.col(index).dot(values.col(index - 1)) < 0 ? -1 : 1;
    }
    const auto at = [&](Eigen::Index index) { return Quat(Vec4(values.col(index))); };
    TrackSampler keys =
        simplified(values, times, clip, [&](Eigen::Index from, Eigen::Index to, Eigen::Index index, float share) {
            const bool isWide = 2 * (values.col(from) - values.col(to)).norm() > widestSpan;
            return isWide ? 1 + share * (1 - share)
                          : slerp(at(from), at(to), share).angularDistance(at(index)) / tolerance;
        });
    keys.angleTolerance = tolerance;
    return keys;
}

} // namespace inbetween
