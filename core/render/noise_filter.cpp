#include "core/render/noise_filter.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Added to the albedo, so that a highlight on a black surface is not divided by zero.
constexpr float leastAlbedo = 0.03F;

struct Guide {
    Vec4 normal;    ///< The last number is the opacity.
    float nearness; ///< One over the depth, which is linear across the picture of a plane.
    float slope;    ///< How much that changes for each pixel.
};

/// Red, green, blue and the variance of their mean.
using Estimate = Vec4;

template <class Work>
void forEachPixel(int width, int height, Work&& work) {
    parallelFor(height, 1 + 2048 / width, [&](std::size_t row) {
        for (int x = 0; x < width; ++x) {
            work(x, static_cast<int>(row));
        }
    });
}

template <class T>
const T& nearestIn(const Raster<T>& raster, int x, int y) {
    return raster.at(std::clamp(x, 0, raster.width - 1), std::clamp(y, 0, raster.height - 1));
}

Raster<Guide> guidesOf(const RenderPasses& passes) {
    Raster<Guide> guides(passes.light.width, passes.light.height, {Vec4::Zero(), 0, 0});
    const auto nearnessAt = [&](int x, int y) { return 1 / std::max(nearestIn(passes.depth, x, y), 1e-6F); };
    forEachPixel(guides.width, guides.height, [&](int x, int y) {
        const float own = nearnessAt(x, y);
        // The lesser of the two sides, since the other may be across an edge.
        const auto slopeAlong = [&](int across, int down) {
            return std::min(std::abs(nearnessAt(x + across, y + down) - own),
                            std::abs(nearnessAt(x - across, y - down) - own));
        };
        const Vec3& normal = passes.normal.at(x, y);
        guides.at(x, y) = {
            {normal.x(), normal.y(), normal.z(), passes.opacity.at(x, y)}, own, slopeAlong(1, 0) + slopeAlong(0, 1)};
    });
    return guides;
}

float brightnessOf(const Estimate& estimate) {
    return (estimate.x() + estimate.y() + estimate.z()) * (1.0F / 3);
}

/// Where the variance is not known, a lone bright sample would pass for detail. It is dimmed to its brightest
/// neighbour.
Raster<Estimate> withoutFireflies(const Raster<Estimate>& estimates) {
    Raster<Estimate> dimmed = estimates;
    forEachPixel(dimmed.width, dimmed.height, [&](int x, int y) {
        Estimate& own = dimmed.at(x, y);
        float brightest = 0;
        for (int around = 0; around < 9 && own.w() < 0; ++around) {
            const Estimate& near = nearestIn(estimates, x + around % 3 - 1, y + around / 3 - 1);
            brightest = around == 4 ? brightest : std::max(brightest, brightnessOf(near));
        }
        if (own.w() < 0 && brightnessOf(own) > brightest) {
            own.head<3>() *= brightest / brightnessOf(own);
        }
    });
    return dimmed;
}

/// A few samples tell a pixel's variance poorly, so it is pooled with its neighbours'. With fewer still, it is how much
/// the pixels round it differ.
Raster<Estimate> estimatesOf(const RenderPasses& passes) {
    Raster<Estimate> own(passes.light.width, passes.light.height, Estimate::Zero());
    forEachPixel(own.width, own.height, [&](int x, int y) {
        const Vec3 albedo = passes.albedo.at(x, y).array() + leastAlbedo;
        const Vec3 light = passes.light.at(x, y).cwiseQuotient(albedo);
        own.at(x, y) = {light.x(), light.y(), light.z(), passes.variance.at(x, y) / (albedo.mean() * albedo.mean())};
    });
    own = withoutFireflies(own);
    Raster<Estimate> pooled = own;
    forEachPixel(own.width, own.height, [&](int x, int y) {
        const bool isKnown = own.at(x, y).w() >= 0;
        const int reach = isKnown ? 1 : 2;
        Vec3 sums = Vec3::Zero();
        for (int row = y - reach; row <= y + reach; ++row) {
            for (int column = x - reach; column <= x + reach; ++column) {
                const Estimate& near = nearestIn(own, column, row);
                sums += Vec3(brightnessOf(near), brightnessOf(near) * brightnessOf(near), std::max(near.w(), 0.0F));
            }
        }
        const Vec3 means = sums / static_cast<float>((2 * reach + 1) * (2 * reach + 1));
        pooled.at(x, y).w() =
            isKnown ? (means.z() + own.at(x, y).w()) / 2 : std::max(means.y() - means.x() * means.x(), 0.0F);
    });
    return pooled;
}

[[gnu::flatten]] Estimate filteredAt(const Raster<Estimate>& estimates, const Raster<Guide>& guides, int x, int y,
                                     int stride) {
    constexpr float tolerance = 4; // In variances.
    constexpr float creaseWeight = 16;
    const Estimate& own = estimates.at(x, y);
    const Guide& guide = guides.at(x, y);
    const float perStep = 1 / (2 * guide.slope * static_cast<float>(stride) + 0.02F * guide.nearness + 1e-12F);
    Estimate sum = own;
    float total = 1;
    for (int row = std::max(y - stride, y % stride); row <= y + stride && row < guides.height; row += stride) {
        for (int column = std::max(x - stride, x % stride); column <= x + stride && column < guides.width;
             column += stride) {
            if (row == y && column == x) {
                continue;
            }
            const Estimate& other = estimates.at(column, row);
            const Guide& beside = guides.at(column, row);
            const float change = brightnessOf(other) - brightnessOf(own);
            const float unlike = change * change / (tolerance * (own.w() + other.w()) + 1e-12F) +
                                 creaseWeight * (beside.normal - guide.normal).squaredNorm() +
                                 std::abs(beside.nearness - guide.nearness) * perStep;
            // It is close to exp(-unlike).
            const float root = std::max(1 - unlike / 4, 0.0F);
            const float weight = root * root * root * (row == y || column == x ? 0.625F : 0.39F);
            sum += other.cwiseProduct(Vec4(weight, weight, weight, weight * weight));
            total += weight;
        }
    }
    return sum.cwiseQuotient(Vec4(total, total, total, total * total));
}

} // namespace

void filterNoise(RenderPasses& passes) {
    if (passes.behind && passes.behind->hasShadows()) {
        filterNoise(passes.behind->through);
    }
    const Raster<Guide> guides = guidesOf(passes);
    Raster<Estimate> estimates = estimatesOf(passes);
    Raster<Estimate> next = estimates;
    for (int stride = 1; stride <= 16; stride *= 2) {
        forEachPixel(guides.width, guides.height,
                     [&](int x, int y) { next.at(x, y) = filteredAt(estimates, guides, x, y, stride); });
        std::swap(estimates, next);
    }
    forEachPixel(guides.width, guides.height, [&](int x, int y) {
        passes.light.at(x, y) = estimates.at(x, y).head<3>().array() * (passes.albedo.at(x, y).array() + leastAlbedo);
    });
}

} // namespace inbetween
