#include "core/geometry/stencils.h"

#include "core/base/parallel.h"
#include "core/math/lanes.h"

namespace inbetween {
namespace {

/// With a `Size` that is known, the weights stay in registers. 0 stands for any other.
template <std::size_t Size>
[[gnu::always_inline]] inline void sumRun(const Stencils::Term* terms, std::size_t size, const Index* source,
                                          const Four* values, float* sum, const float* end) {
    std::array<float, std::max<std::size_t>(Size, 1)> weights{};
    for (std::size_t term = 0; term < Size; ++term) {
        weights[term] = terms[term].weight;
    }
    for (const std::size_t count = Size > 0 ? Size : size; sum != end; sum += 3, source += count) {
        Four own{};
#pragma GCC unroll 9
        for (std::size_t term = 0; term < count; ++term) {
            own += (Size > 0 ? weights[term] : terms[term].weight) * values[source[term]];
        }
        storeThree(own, sum);
    }
}

/// For the points from `begin` to `end`. `run` holds the first, and `sums` are three floats for each of all points.
[[gnu::always_inline]] inline void sumPoints(const Stencils::Run* run, std::size_t begin, std::size_t end,
                                             const Index* starts, const Stencils::Term* terms, const Index* sources,
                                             const Four* values, float* sums) {
    for (; begin < end; ++run) {
        const std::size_t last = std::min<std::size_t>(run->first + run->count, end);
        const Index start = starts[begin];
        const std::size_t size = starts[begin + 1] - start;
        float* first = sums + 3 * std::exchange(begin, last);
        if (size == 4) {
            sumRun<4>(terms + start, size, sources + start, values, first, sums + 3 * last);
        } else if (size == 6) {
            sumRun<6>(terms + start, size, sources + start, values, first, sums + 3 * last);
        } else if (size == 9) {
            sumRun<9>(terms + start, size, sources + start, values, first, sums + 3 * last);
        } else {
            sumRun<0>(terms + start, size, sources + start, values, first, sums + 3 * last);
        }
    }
}

SkinWeights carriedSkin(const SkinWeights& skin, const Stencils& stencils) {
    SkinBuilder builder;
    for (std::size_t point = 0; point < stencils.size(); ++point) {
        for (const auto& [source, weight] : stencils.of(point)) {
            for (const Influence& influence : skin.of(source)) {
                builder.add(influence.joint, weight * influence.weight);
            }
        }
        builder.endPoint();
    }
    return builder.take();
}

} // namespace

Index Stencils::add(std::span<const Term> terms) {
    const auto own = terms_.insert(terms_.end(), terms.begin(), terms.end());
    std::sort(own, terms_.end(),
              [](const Term& a, const Term& b) { return std::tie(a.weight, a.source) < std::tie(b.weight, b.source); });
    std::transform(own, terms_.end(), std::back_inserter(sources_), [](const Term& term) { return term.source; });
    starts_.push_back(terms_.size());
    const auto point = static_cast<Index>(size() - 1);
    if (point == 0 || !std::ranges::equal(of(point), of(point - 1), {}, &Term::weight, &Term::weight)) {
        runs_.push_back({point, 0});
    }
    ++runs_.back().count;
    return point;
}

std::vector<Vec3> Stencils::apply(std::span<const Vec3> values) const {
    const auto wide = std::make_unique_for_overwrite<Four[]>(values.size()); // NOLINT(modernize-avoid-c-arrays)
    parallelFor(values.size(), 16384, [&](std::size_t index) { wide[index] = loadThree(values[index].data()); });
    std::vector<Vec3> sums(size());
    parallelRanges(size(), 4096, [&](std::size_t begin, std::size_t end) {
        if (begin < end) {
            const auto run = std::ranges::upper_bound(runs_, begin, {}, &Run::first) - 1;
            vectorised<sumPoints>(&*run, begin, end, starts_.data(), terms_.data(), sources_.data(), wide.get(),
                                  sums.front().data());
        }
    });
    return sums;
}

std::vector<float> Stencils::apply(std::span<const float> values) const {
    std::vector<float> sums(size());
    parallelFor(size(), 4096, [&](std::size_t point) {
        for (const auto& [source, weight] : of(point)) {
            sums[point] += weight * values[source];
        }
    });
    return sums;
}

void carryPointValues(const Mesh& from, const Stencils& stencils, Mesh& to) {
    to.colours = from.colours.empty() ? Buffer<Vec3>() : Buffer(stencils.apply(from.colours.span()));
    for (Buffer<float> Mesh::* values : {&Mesh::alphas, &Mesh::dualShares}) {
        to.*values = (from.*values).empty() ? Buffer<float>() : Buffer(stencils.apply((from.*values).span()));
    }
    to.skin = from.skin.empty() ? SkinWeights() : carriedSkin(from.skin, stencils);
    to.shapes = from.shapes;
    for (Shape& shape : to.shapes) {
        shape.offsets = Buffer(stencils.apply(shape.offsets.span()));
        for (InBetween& own : shape.inBetweens) {
            own.offsets = Buffer(stencils.apply(own.offsets.span()));
        }
    }
    to.masks = from.masks;
    for (Buffer<float>& mask : to.masks) {
        mask = Buffer(stencils.apply(mask.span()));
    }
}

} // namespace inbetween
