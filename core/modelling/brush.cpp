#include "core/modelling/brush.h"

#include "core/base/parallel.h"
#include "core/geometry/half_edges.h"
#include "core/modelling/mesh_selection.h"

namespace inbetween {
namespace {

std::vector<float> blurredWeights(const Mesh& mesh, std::vector<float> weights) {
    constexpr int passes = 4;
    const std::vector<Edge> edges = edgesOf(mesh);
    for (int pass = 0; pass < passes; ++pass) {
        std::vector<float> sums = weights;
        std::vector<float> counts(weights.size(), 1);
        for (const Edge edge : edges) {
            sums[edge.low] += weights[edge.high];
            sums[edge.high] += weights[edge.low];
            ++counts[edge.low];
            ++counts[edge.high];
        }
        std::ranges::transform(sums, counts, weights.begin(), std::divides());
    }
    return weights;
}

} // namespace

void coverAround(std::span<float> cover, std::span<const Vec3> points, const Vec3& centre, float radius,
                 float strength) {
    parallelFor(points.size(), 8192, [&](std::size_t point) {
        const float distance = (points[point] - centre).norm();
        // The inner third is solid.
        cover[point] = std::max(cover[point], strength * fadeOut(1.5F * distance / radius - 0.5F));
    });
}

void mirrorCover(std::span<float> cover, const Mesh& mesh, int axis) {
    const MirrorPairs pairs = mirrorPairs(mesh.points, axis);
    for (Index point = 0; point < cover.size(); ++point) {
        cover[point] = std::max(cover[point], cover[pairs[point].value_or(point)]);
    }
}

Vec3 heatColour(float weight) {
    const std::array stops{Vec3(0.03F, 0.06F, 0.5F), Vec3(0, 0.7F, 0.9F), Vec3(0.05F, 0.9F, 0.05F), Vec3(1, 0.9F, 0),
                           Vec3(1, 0.03F, 0.02F)};
    const float place = 4 * std::clamp(weight, 0.0F, 1.0F);
    const int stop = std::min(static_cast<int>(place), 3);
    return stops[stop] + (place - static_cast<float>(stop)) * (stops[stop + 1] - stops[stop]);
}

std::vector<float> brushed(const Mesh& mesh, std::span<const float> weights, std::span<const float> cover,
                           BrushMode mode) {
    std::vector<float> painted = mode == BrushMode::Smooth
                                     ? blurredWeights(mesh, {weights.begin(), weights.end()})
                                     : std::vector<float>(weights.size(), mode == BrushMode::Add ? 1 : 0);
    for (std::size_t point = 0; point < painted.size(); ++point) {
        painted[point] = std::lerp(weights[point], painted[point], cover[point]);
    }
    return painted;
}

} // namespace inbetween
