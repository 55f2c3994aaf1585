#include "core/image/mip_map.h"

#include "core/base/parallel.h"
#include "core/math/colour.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace inbetween {
namespace {

constexpr int tileSide = 8;
constexpr int encodedSteps = 8191;

int wrapped(int index, int size, Wrap wrap) {
    if (wrap == Wrap::Clamp || (index >= 0 && index < size)) {
        return std::clamp(index, 0, size - 1);
    }
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

std::array<float, 256> linearLevels(Encoding encoding) {
    std::array<float, 256> linear{};
    for (int byte = 0; byte < 256; ++byte) {
        const float share = static_cast<float>(byte) / 255;
        linear[byte] = encoding == Encoding::Srgb ? decodeSrgb(share) : share;
    }
    return linear;
}

std::vector<std::uint8_t> encodedLevels(Encoding encoding) {
    std::vector<std::uint8_t> encoded(encodedSteps + 1);
    for (int step = 0; step <= encodedSteps; ++step) {
        const float share = static_cast<float>(step) / encodedSteps;
        encoded[step] =
            static_cast<std::uint8_t>(std::lround(255 * (encoding == Encoding::Srgb ? encodeSrgb(share) : share)));
    }
    return encoded;
}

Vec4 decodedBy(const std::array<float, 256>& linear, const Rgba8& texel) {
    return {linear[texel[0]], linear[texel[1]], linear[texel[2]], static_cast<float>(texel[3]) * (1.0F / 255)};
}

using TileTexels = std::array<Rgba8, std::size_t{tileSide} * tileSide>;

/// With green taken from red and blue, round about the middle of a byte.
TileTexels differencesIn(const Pixels& pixels, int column, int row) {
    TileTexels texels;
    for (int index = 0; index < std::ssize(texels); ++index) {
        Rgba8& own = texels[index] = pixels.at(std::min(column * tileSide + index % tileSide, pixels.width - 1),
                                               std::min(row * tileSide + index / tileSide, pixels.height - 1));
        own[0] += 128 - own[1];
        own[2] += 128 - own[1];
    }
    return texels;
}

} // namespace

MipMap::Level::Level(const Pixels& pixels)
    : width(pixels.width), height(pixels.height),
      tiles((width + tileSide - 1) / tileSide, (height + tileSide - 1) / tileSide, {}) {
    const auto forEachTile = [&](const auto& visit) {
        parallelFor(tiles.pixels.size(), 256, [&](std::size_t index) {
            const auto place = static_cast<int>(index);
            visit(tiles.pixels[index], differencesIn(pixels, place % tiles.width, place / tiles.width));
        });
    };
    forEachTile([](Tile& tile, const TileTexels& texels) {
        for (std::size_t channel = 0; channel < 4; ++channel) {
            std::uint8_t least = 255;
            std::uint8_t most = 0;
            for (const Rgba8& texel : texels) {
                least = std::min(least, texel[channel]);
                most = std::max(most, texel[channel]);
            }
            tile.least[channel] = least;
            tile.bits[channel] = std::bit_width<std::uint8_t>(most - least);
        }
    });
    // A tile of 64 texels takes one word for each of a texel's bits.
    std::uint32_t total = 0;
    for (Tile& tile : tiles.pixels) {
        tile.start = std::exchange(total, std::accumulate(tile.bits.begin(), tile.bits.end(), total));
    }
    words.resize(total + 2); // A read takes the word after its own too.
    forEachTile([&](const Tile& tile, const TileTexels& texels) {
        std::uint64_t* word = &words[tile.start];
        unsigned used = 0;
        for (const Rgba8& texel : texels) {
            std::uint64_t packed = 0;
            unsigned size = 0;
            for (std::size_t channel = 0; channel < 4; size += tile.bits[channel++]) {
                packed |= static_cast<std::uint64_t>(texel[channel] - tile.least[channel]) << size;
            }
            if (size == 0) {
                return;
            }
            *word |= packed << used;
            if (used += size; used > 64) {
                word[1] = packed >> (size - (used - 64));
            }
            word += used / 64;
            used %= 64;
        }
    });
}

inline Rgba8 MipMap::Level::at(int x, int y) const {
    const auto column = static_cast<unsigned>(x);
    const auto row = static_cast<unsigned>(y);
    const Tile& tile = tiles.pixels[row / tileSide * tiles.width + column / tileSide];
    const unsigned size = tile.bits[0] + tile.bits[1] + tile.bits[2] + tile.bits[3];
    const unsigned first = (row % tileSide * tileSide + column % tileSide) * size;
    const std::uint64_t* word = &words[tile.start + first / 64];
    std::uint64_t packed = word[0] >> first % 64 | word[1] << 1U << (63 - first % 64);
    const auto next = [&](std::size_t channel) {
        const std::uint64_t own =
            std::exchange(packed, packed >> tile.bits[channel]) & ((1U << tile.bits[channel]) - 1);
        return static_cast<std::uint8_t>(tile.least[channel] + own);
    };
    Rgba8 texel{next(0), next(1), next(2), next(3)};
    texel[0] += texel[1] - 128;
    texel[2] += texel[1] - 128;
    return texel;
}

MipMap::MipMap(Pixels pixels, Encoding encoding) : linear_(linearLevels(encoding)) {
    levels_.emplace_back(pixels);
    while (pixels.width > 1 || pixels.height > 1) {
        pixels = halved(pixels, encoding);
        levels_.emplace_back(pixels);
    }
}

Pixels halved(const Pixels& fine, Encoding encoding) {
    static const std::array tables{encodedLevels(Encoding::Linear), encodedLevels(Encoding::Srgb)};
    const std::vector<std::uint8_t>& encoded = tables.at(static_cast<std::size_t>(encoding));
    const auto decoded = [linear = linearLevels(encoding)](const Rgba8& texel) { return decodedBy(linear, texel); };
    Pixels coarse((fine.width + 1) / 2, (fine.height + 1) / 2, {});
    parallelFor(coarse.height, 32, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        const int below = std::min(2 * y + 1, fine.height - 1);
        for (int x = 0; x < coarse.width; ++x) {
            const int right = std::min(2 * x + 1, fine.width - 1);
            const Vec4 sum = decoded(fine.at(2 * x, 2 * y)) + decoded(fine.at(right, 2 * y)) +
                             decoded(fine.at(2 * x, below)) + decoded(fine.at(right, below));
            const Eigen::Vector4i mean = (sum.array() * (encodedSteps / 4.0F) + 0.5F).cast<int>();
            coarse.at(x, y) = {encoded[mean[0]], encoded[mean[1]], encoded[mean[2]],
                               static_cast<std::uint8_t>(mean[3] / 32)};
        }
    });
    return coarse;
}

std::size_t MipMap::bytes() const {
    return std::accumulate(levels_.begin(), levels_.end(), std::size_t{0}, [](std::size_t sum, const Level& level) {
        return sum + std::span(level.words).size_bytes() + std::span(level.tiles.pixels).size_bytes();
    });
}

[[gnu::flatten]] Vec4 MipMap::blended(const Level& level, const Texture& texture, const Vec2& uv) const {
    const Eigen::Array2f place =
        (uv.array() * Eigen::Array2i(level.width, level.height).cast<float>() - 0.5F).max(-1e9F).min(1e9F);
    const Eigen::Array2i corner = place.cast<int>() - (place < 0).cast<int>();
    const Eigen::Array2f within = place - corner.cast<float>();
    const Eigen::Array2f share = texture.smooth ? within : Eigen::Array2f((within >= 0.5F).cast<float>());
    const int left = wrapped(corner.x(), level.width, texture.wrapU);
    const int right = wrapped(corner.x() + 1, level.width, texture.wrapU);
    const auto row = [&](int y) -> Vec4 {
        const int own = wrapped(y, level.height, texture.wrapV);
        return (1 - share.x()) * decodedBy(linear_, level.at(left, own)) +
               share.x() * decodedBy(linear_, level.at(right, own));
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
