#include "core/image/pyramid.h"

#include "core/base/parallel.h"
#include "core/base/topology_cache.h"
#include "core/image/image_files.h"

namespace inbetween {
namespace {

Vec3 bilinearAt(const Raster<Vec3>& light, const Vec2& uv) {
    const Eigen::Array2f last(light.width - 1, light.height - 1);
    const Eigen::Array2f place = (uv.array() * (last + 1) - 0.5F).max(0).min(last);
    const Eigen::Array2i low = place.cast<int>();
    const Eigen::Array2i high = (low + 1).min(last.cast<int>());
    const Eigen::Array2f share = place - low.cast<float>();
    const auto along = [&](int y) -> Vec3 {
        return (1 - share.x()) * light.at(low.x(), y) + share.x() * light.at(high.x(), y);
    };
    return (1 - share.y()) * along(low.y()) + share.y() * along(high.y());
}

} // namespace

Pyramid::Pyramid(Raster<Vec3> light, std::size_t mostPixels) {
    levels_.push_back(std::move(light));
    while (levels_.back().pixels.size() > 1) {
        const Raster<Vec3>& fine = levels_.back();
        Raster<Vec3> coarse((fine.width + 1) / 2, (fine.height + 1) / 2, Vec3::Zero());
        const Vec2 size(coarse.width, coarse.height);
        parallelFor(coarse.height, 16, [&](std::size_t y) {
            for (int x = 0; x < coarse.width; ++x) {
                coarse.at(x, static_cast<int>(y)) = bilinearAt(fine, (Vec2(x, y).array() + 0.5F) / size.array());
            }
        });
        levels_.push_back(std::move(coarse));
    }
    std::erase_if(levels_, [mostPixels](const Raster<Vec3>& level) { return level.pixels.size() > mostPixels; });
}

std::shared_ptr<const Pyramid> Pyramid::of(const Shared<Picture>& picture, std::size_t mostPixels) {
    return TopologyCache().get(Fingerprint().add('y').add(picture.revision()).add(mostPixels),
                               [&] { return Pyramid(decodeLight(*resolved(picture)), mostPixels); });
}

Vec3 Pyramid::at(const Vec2& uv, float width) const {
    const float texels = width * static_cast<float>(full().height);
    if (!uv.allFinite()) {
        return levels_.back().pixels.front();
    }
    if (!(texels > 1)) {
        return bilinearAt(full(), uv);
    }
    const float level = std::min(std::log2(texels), static_cast<float>(levels_.size() - 1));
    const auto finer = static_cast<std::size_t>(level);
    const float share = level - static_cast<float>(finer);
    return (1 - share) * bilinearAt(levels_[finer], uv) +
           share * bilinearAt(levels_[std::min(finer + 1, levels_.size() - 1)], uv);
}

} // namespace inbetween
