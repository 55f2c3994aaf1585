#include "core/geometry/geometry_cache.h"

#include "core/base/error.h"

#include <algorithm>

namespace inbetween {
namespace {

bool fitsTogether(const CacheSample& sample) {
    const auto isFinite = [](const auto& own) { return own.matrix().allFinite(); };
    const auto isSize = [](float own) { return own >= 0 && own < 1e9F; };
    const std::size_t count = sample.points.size();
    const bool fits = sample.mesh ? count == 0 || count == sample.mesh->points.size()
                                  : sample.colours.size() == count && sample.radii.size() == count &&
                                        sample.opacities.size() == count && sample.placings.empty() &&
                                        (sample.tails.empty() || sample.tails.size() == count);
    return fits && std::ranges::all_of(sample.points, isFinite) && std::ranges::all_of(sample.placings, isFinite) &&
           std::ranges::all_of(sample.colours, isFinite) && std::ranges::all_of(sample.tails, isFinite) &&
           std::ranges::all_of(sample.radii, isSize) && std::ranges::all_of(sample.opacities, isSize);
}

} // namespace

Shared<GeometryCache> checkedCache(GeometryCache cache) {
    const auto isOutOfOrder = [](const CacheSample& one, const CacheSample& next) { return !(one.time < next.time); };
    if (cache.samples.empty() || std::ranges::adjacent_find(cache.samples, isOutOfOrder) != cache.samples.end() ||
        !std::ranges::all_of(cache.samples, fitsTogether)) {
        throw Error("The samples of a cache do not fit together.");
    }
    return Shared(std::move(cache));
}

std::size_t bytesOf(const GeometryCache& cache) {
    std::size_t bytes = 0;
    for (const Mesh* before = nullptr; const CacheSample& sample : cache.samples) {
        bytes += sample.points.bytes() + sample.placings.bytes() + sample.colours.bytes() + sample.radii.bytes() +
                 sample.opacities.bytes() + sample.tails.bytes() + (sample.mesh ? bytesOf(*sample.mesh, before) : 0);
        before = sample.mesh.get();
    }
    return bytes;
}

} // namespace inbetween
