#include "core/geometry/stencils.h"

#include "core/base/parallel.h"

namespace inbetween {
namespace {

template <class T>
std::vector<T> weightedSums(const Stencils& stencils, std::span<const T> values, const T& zero) {
    std::vector<T> sums(stencils.size());
    parallelFor(sums.size(), 4096, [&](std::size_t point) {
        T sum = zero;
        for (const auto& [source, weight] : stencils.of(point)) {
            sum += weight * values[source];
        }
        sums[point] = sum;
    });
    return sums;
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
    return weightedSums<Vec3>(*this, values, Vec3::Zero());
}

std::vector<float> Stencils::apply(std::span<const float> values) const {
    return weightedSums(*this, values, 0.0F);
}

void carryPointValues(const Mesh& from, const Stencils& stencils, Mesh& to) {
    to.colours = from.colours.empty() ? Buffer<Vec3>() : Buffer(stencils.apply(from.colours.span()));
    to.skin = from.skin.empty() ? SkinWeights() : carriedSkin(from.skin, stencils);
    to.shapes = from.shapes;
    for (Shape& shape : to.shapes) {
        shape.offsets = Buffer(stencils.apply(shape.offsets.span()));
    }
    to.masks = from.masks;
    for (Buffer<float>& mask : to.masks) {
        mask = Buffer(stencils.apply(mask.span()));
    }
}

} // namespace inbetween
