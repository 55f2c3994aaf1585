#include "core/image/mip_map.h"

#include "core/base/parallel.h"
#include "core/math/colour.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inbetween {
namespace {

int wrapped(float texel, int size, Wrap wrap) {
    const int index = static_cast<int>(std::clamp(texel, -1e9F, 1e9F));
    if (wrap == Wrap::Clamp || (index >= 0 && index < size)) {
        return std::clamp(index, 0, size - 1);
    }
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

} // namespace

MipMap::MipMap(const Pixels& pixels, Encoding encoding) : levels_{{pixels.width, pixels.height}} {
    constexpr int steps = 8191;
    std::vector<std::uint8_t> encoded(steps + 1);
    for (int step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / steps;
        encoded[step] =
            static_cast<std::uint8_t>(std::lround(255 * (encoding == Encoding::Srgb ? encodeSrgb(share) : share)));
    }
    for (int byte = 0; byte < 256; ++byte) {
        const float share = static_cast<float>(byte) / 255;
        linear_[byte] = encoding == Encoding::Srgb ? decodeSrgb(share) : share;
    }
    const auto fill = [](Level& level, const auto& texelAt) {
        parallelFor(level.height, 32, [&](std::size_t row) {
            for (int x = 0; x < level.width; ++x) {
                level.at(x, static_cast<int>(row)) = texelAt(x, static_cast<int>(row));
            }
        });
    };
    fill(levels_.back(), [&](int x, int y) { return pixels.at(x, y); });
    while (levels_.back().width > 1 || levels_.back().height > 1) {
        const Level& fine = levels_.back();
        Level coarse{(fine.width + 1) / 2, (fine.height + 1) / 2};
        fill(coarse, [&](int x, int y) {
            const int right = std::min(2 * x + 1, fine.width - 1);
            const int below = std::min(2 * y + 1, fine.height - 1);
            const Vec4 sum = decoded(fine.at(2 * x, 2 * y)) + decoded(fine.at(right, 2 * y)) +
                             decoded(fine.at(2 * x, below)) + decoded(fine.at(right, below));
            const Eigen::Vector4i mean = (sum.array() * (steps / 4.0F) + 0.5F).cast<int>();
            return Rgba8{encoded[mean[0]], encoded[mean[1]], encoded[mean[2]], static_cast<std::uint8_t>(mean[3] / 32)};
        });
        levels_.push_back(std::move(coarse));
    }
}

Vec4 MipMap::decoded(const Rgba8& texel) const {
    return {linear_[texel[0]], linear_[texel[1]], linear_[texel[2]], static_cast<float>(texel[3]) / 255};
}

Vec4 MipMap::blended(const Level& level, const Texture& texture, const Vec2& uv) const {
    const Vec2 place = uv.cwiseProduct(Eigen::Vector2i(level.width, level.height).cast<float>()) - Vec2::Constant(0.5F);
    const Vec2 corner = place.array().floor();
    const Vec2 share = texture.smooth ? Vec2(place - corner) : Vec2((place - corner).array().round());
    const int left = wrapped(corner.x(), level.width, texture.wrapU);
    const int right = wrapped(corner.x() + 1, level.width, texture.wrapU);
    const auto row = [&](float y) -> Vec4 {
        const int own = wrapped(y, level.height, texture.wrapV);
        return (1 - share.x()) * decoded(level.at(left, own)) + share.x() * decoded(level.at(right, own));
    };
    return (1 - share.y()) * row(corner.y()) + share.y() * row(corner.y() + 1);
}

Vec4 MipMap::at(const Texture& texture, const Vec2& uv, float width) const {
    const float texels = width * static_cast<float>(std::max(levels_.front().width, levels_.front().height));
    if (!(texels > 1) || !texture.smooth) {
        return blended(levels_.front(), texture, uv);
    }
    const float depth = std::min(std::log2(texels), static_cast<float>(levels_.size() - 1));
    const auto upper = static_cast<std::size_t>(depth);
    const float share = depth - static_cast<float>(upper);
    return (1 - share) * blended(levels_[upper], texture, uv) +
           share * blended(levels_[std::min(upper + 1, levels_.size() - 1)], texture, uv);
}

} // namespace inbetween
