#include "core/geometry/stencils.h"

#include "core/base/parallel.h"
#include "core/math/lanes.h"

namespace inbetween {
namespace {

/// `starts` has one more item than there are sums, which are three floats each.
[[gnu::always_inline]] inline void sumPoints(const Index* starts, const Stencils::Term* terms, const Four* values,
                                             std::size_t count, float* sums) {
    for (std::size_t point = 0; point < count; ++point) {
        const Stencils::Term* term = terms + starts[point];
        const Stencils::Term* const end = terms + starts[point + 1];
        Four sum{};
        for (; end - term >= 4; term += 4) { // Most stencils have four, six or nine terms.
            sum += (term[0].weight * values[term[0].source] + term[1].weight * values[term[1].source]) +
                   (term[2].weight * values[term[2].source] + term[3].weight * values[term[3].source]);
        }
        for (; term != end; ++term) {
            sum += term->weight * values[term->source];
        }
        storeThree(sum, sums + 3 * point);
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
    terms_.insert(terms_.end(), terms.begin(), terms.end());
    starts_.push_back(terms_.size());
    return size() - 1;
}

std::vector<Vec3> Stencils::apply(std::span<const Vec3> values) const {
    std::vector<Four> wide(values.size());
    std::ranges::transform(values, wide.begin(), [](const Vec3& value) { return loadThree(value.data()); });
    std::vector<Vec3> sums(size());
    parallelRanges(size(), 4096, [&](std::size_t begin, std::size_t end) {
        if (begin < end) {
            vectorised<sumPoints>(&starts_[begin], terms_.data(), wide.data(), end - begin, sums[begin].data());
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
