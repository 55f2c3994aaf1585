#include "core/animation/curve_fitting.h"

#include "core/math/types.h"

#include <numeric>

namespace inbetween {
namespace {

struct SpanFit {
    Interpolation interpolation;
    float leaving; ///< The slopes at its ends.
    float arriving;
};

bool holdsStill(std::span<const FitSample> samples) {
    return std::ranges::all_of(samples, [first = samples.front().value](const FitSample& own) {
        return std::abs(own.value - first) <= own.tolerance;
    });
}

/// What a cubic adds to the chord between the first sample and the last is linear in how far its two slopes differ from
/// the chord's.
struct ChordFit {
    explicit ChordFit(std::span<const FitSample> all)
        : samples(all), duration(all.back().time - all.front().time), rise(all.back().value - all.front().value) {
        const float tightest = std::ranges::min(samples, {}, &FitSample::tolerance).tolerance;
        for (const FitSample& own : samples) {
            const auto [basis, offset] = termsAt(own);
            const double share = tightest / own.tolerance;
            normal += share * share * basis * basis.transpose();
            given += share * share * offset * basis;
        }
    }

    std::pair<Eigen::Vector2d, double> termsAt(const FitSample& own) const {
        const double t = (own.time - samples.front().time) / duration;
        return {{t * (1 - t) * (1 - t), t * t * (t - 1)}, own.value - samples.front().value - t * rise};
    }
    Eigen::Vector2d bends() const { return normal.inverse() * given; }
    float slopeOf(double bend) const { return static_cast<float>((rise + bend) / duration); }

    std::span<const FitSample> samples;
    double duration;
    double rise;
    Eigen::Matrix2d normal = 1e-9 * Eigen::Matrix2d::Identity();
    Eigen::Vector2d given = Eigen::Vector2d::Zero();
};

/// The Hermite span between the first sample and the last. Its first slope may be given.
std::optional<SpanFit> fitSpan(std::span<const FitSample> samples, std::optional<float> leaving = {}) {
    const ChordFit chord(samples);
    const double rise = chord.rise;
    Eigen::Vector2d bends = chord.bends();
    if (leaving) {
        bends[0] = *leaving * chord.duration - rise;
        bends[1] = (chord.given[1] - chord.normal(0, 1) * bends[0]) / chord.normal(1, 1);
    }
    const bool fits = std::ranges::all_of(samples, [&](const FitSample& own) {
        const auto [basis, offset] = chord.termsAt(own);
        return std::abs(basis.dot(bends) - offset) <= own.tolerance;
    });
    if (fits) {
        return SpanFit{Interpolation::Bezier, leaving.value_or(chord.slopeOf(bends[0])), chord.slopeOf(bends[1])};
    }
    const bool jumps = !leaving && holdsStill(samples.first(samples.size() - 1)) &&
                       !samples[samples.size() - 2].isKnot && samples.back().isKnot &&
                       std::abs(rise) > 8 * samples.back().tolerance;
    return jumps ? std::optional(SpanFit{Interpolation::Step, 0, 0}) : std::nullopt;
}

/// One of some ends that a span from `start` reaches, and whose next it does not. It doubles its stride, and then
/// halves it.
std::optional<std::size_t> furthestEnd(std::span<const FitSample> samples, std::size_t start,
                                       std::span<const std::size_t> ends) {
    const auto reaches = [&](std::size_t count) {
        return count <= ends.size() && fitSpan(samples.subspan(start, ends[count - 1] - start + 1));
    };
    std::size_t reached = 0;
    std::size_t stride = 1;
    for (; reaches(reached + stride); stride *= 2) {
        reached += stride;
    }
    while ((stride /= 2) > 0) {
        reached += reaches(reached + stride) ? stride : 0;
    }
    return reached > 0 ? std::optional(ends[reached - 1]) : std::nullopt;
}

} // namespace

Curve fitCurve(std::span<const FitSample> samples) {
    const auto keyAtSample = [&](std::size_t index) {
        return Key{.time = samples[index].time, .value = samples[index].value, .tangents = Tangents::Aligned};
    };
    Curve curve{{keyAtSample(0)}};
    if (holdsStill(samples)) {
        curve.keys.front().tangents = Tangents::Auto;
        return curve;
    }
    std::vector<std::size_t> all(samples.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::size_t> knots = all;
    std::erase_if(knots, [&](std::size_t index) { return !samples[index].isKnot; });
    for (std::size_t start = 0; start + 1 < samples.size();) {
        const std::span<const std::size_t> later(std::ranges::upper_bound(knots, start), knots.end());
        std::optional<std::size_t> end = furthestEnd(samples, start, later);
        end = end ? end : furthestEnd(samples, start, std::span(all).subspan(start + 1, later.front() - start));
        const std::span<const FitSample> part = samples.subspan(start, end.value_or(start + 1) - start + 1);
        Key& from = curve.keys.back();
        const std::optional<SpanFit> smooth = start > 0 ? fitSpan(part, from.in.slope) : std::nullopt;
        const SpanFit fit = smooth ? *smooth : fitSpan(part).value_or(SpanFit{Interpolation::Linear, 0, 0});
        from.interpolation = fit.interpolation;
        from.out.slope = fit.leaving;
        from.in.slope = start > 0 ? from.in.slope : fit.leaving;
        from.tangents = from.in.slope == from.out.slope ? Tangents::Aligned : Tangents::Broken;
        start += part.size() - 1;
        Key& to = curve.keys.edit().emplace_back(keyAtSample(start));
        to.in.slope = to.out.slope = fit.arriving;
    }
    return curve;
}

void appendFitted(Curve& curve, const Curve& next) {
    if (curve.keys.empty()) {
        curve = next;
        return;
    }
    Key seam = next.keys.front();
    const bool isHeld = curve.keys.back().time < seam.time - sameTime;
    if (isHeld && next.keys.size() == 1 && std::abs(seam.value - curve.keys.back().value) < 1e-6F) {
        return;
    }
    const auto settle = [](Key& key) {
        key.tangents = key.in.slope == key.out.slope ? Tangents::Aligned : Tangents::Broken;
    };
    seam.in.slope = isHeld ? 0 : curve.keys.back().in.slope;
    settle(seam);
    if (isHeld) {
        settle(curve.keys.back());
    } else {
        curve.keys.edit().pop_back();
    }
    curve.keys.push_back(seam);
    curve.keys.edit().insert(curve.keys.end(), next.keys.begin() + 1, next.keys.end());
}

Vec2 fitSlopes(std::span<const FitSample> samples) {
    const ChordFit chord(samples);
    return {chord.slopeOf(chord.bends()[0]), chord.slopeOf(chord.bends()[1])};
}

} // namespace inbetween
