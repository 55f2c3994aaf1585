#include "core/render/methods/bounce_map.h"

#include "core/base/parallel.h"
#include "core/render/methods/recursive_tracer.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

constexpr int coarsestStride = 4;

} // namespace

BounceMap::BounceMap(const LitScene& scene, const Eigen::Vector2i& size, const Eigen::AlignedBox2i& region,
                     const Progress& progress)
    : scene_(&scene), spacing_(std::max(2.0F, static_cast<float>(size.y()) / 90)),
      height_(static_cast<float>(size.y()) / spacing_), origin_(region.min().cast<float>()),
      counts_((region.sizes().cast<float>().array() / (spacing_ * coarsestStride)).ceil().cast<int>() * coarsestStride +
              1),
      nodes_(counts_.prod()) {
    const SurfelCloud cloud(scene, std::clamp(size.prod() / 24, std::clamp(size.prod() / 3, 500, 9000), 60000),
                            progress);
    for (int stride = coarsestStride; stride > 0; stride /= 2) {
        parallelFor(nodes_.size(), 16, [&](std::size_t index) {
            const Eigen::Array2i node(static_cast<int>(index) % counts_.x(), static_cast<int>(index) / counts_.x());
            // The lowest bit that is set says on which grid it first lies.
            const int bits = node.x() | node.y() | coarsestStride;
            if ((bits & -bits) != stride || progress.cancelled()) {
                return;
            }
            forEachSeen(scene, cameraRayThrough(*scene.shot, size, origin_ + spacing_ * node.cast<float>().matrix()),
                        [&](const SurfacePoint& point) {
                            const std::optional<Vec3> known =
                                stride < coarsestStride ? between(node, stride, point) : std::nullopt;
                            nodes_[index].push_back({point.position, point.normal,
                                                     known ? *known : cloud.lightAt(point.position, point.normal)});
                        });
        });
        progress.throwIfCancelled();
    }
}

float BounceMap::finenessAt(const SurfacePoint& point) const {
    const PlacedCamera& camera = scene_->camera();
    return height_ / (2 * camera.lens.halfHeightAt((point.position - camera.world.translation()).norm()));
}

float BounceMap::likeness(const Reading& reading, const SurfacePoint& point, float fineness) {
    const float step = (reading.position - point.position).dot(reading.normal + point.normal) * fineness;
    const float unlike = 1 + 8 * (reading.normal - point.normal).squaredNorm() + step * step;
    return 1 / (unlike * unlike);
}

std::optional<Vec3> BounceMap::between(const Eigen::Array2i& node, int stride, const SurfacePoint& point) const {
    const Eigen::Array2i reach(node.x() & stride, node.y() & stride);
    const float fineness = finenessAt(point);
    Box range;
    Vec3 mean = Vec3::Zero();
    for (const auto& [x, y] : {std::pair(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
        const Readings& readings = readingsAt(node + reach * Eigen::Array2i(x, y));
        const auto best =
            std::ranges::max_element(readings, {}, [&](const Reading& own) { return likeness(own, point, fineness); });
        if (best == readings.end() || likeness(*best, point, fineness) < 0.6F) {
            return std::nullopt;
        }
        range.extend(best->light);
        mean += best->light / 4;
    }
    return range.sizes().maxCoeff() <= 0.1F * mean.maxCoeff() ? std::optional(mean) : std::nullopt;
}

[[gnu::flatten, gnu::noinline]] Vec3 BounceMap::at(const Vec2& pixel, const SurfacePoint& point) const {
    const Eigen::Array2f place = ((pixel - origin_) / spacing_).array().max(0).min(counts_.cast<float>() - 1.001F);
    const Eigen::Array2i corner = place.cast<int>();
    const float fineness = finenessAt(point);
    Vec4 sum = Vec4::Zero();
    for (int around = 0; around < 4; ++around) {
        const Eigen::Array2i node = corner + Eigen::Array2i(around % 2, around / 2);
        const float nearness = (1.01F - (node.cast<float>() - place).abs()).prod();
        for (const Reading& reading : readingsAt(node)) {
            sum += nearness * likeness(reading, point, fineness) *
                   Vec4(reading.light.x(), reading.light.y(), reading.light.z(), 1);
        }
    }
    return sum.w() > 0 ? Vec3(sum.hnormalized()) : scene_->sky.at(point.normal);
}

} // namespace inbetween
