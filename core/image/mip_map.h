#pragma once

#include "core/image/image.h"
#include "core/image/picture.h"

#include <cstdint>
#include <vector>

namespace inbetween {

/// A picture at every halving of its size, in tiles of four by four texels that each fill one cache line.
class MipMap {
public:
    MipMap(const Pixels& pixels, Encoding encoding);

    /// The linear colour and the alpha around a place in the picture's own UVs, averaged over about `width` of those.
    Vec4 at(const Texture& texture, const Vec2& uv, float width) const;

private:
    struct alignas(64) Tile {
        std::array<Rgba8, 16> texels;
    };
    struct Level {
        int width;
        int height;
        Raster<Tile> tiles{(width + 3) / 4, (height + 3) / 4, {}};

        Rgba8& at(int x, int y) { return tiles.at(x / 4, y / 4).texels[y % 4 * 4 + x % 4]; }
        const Rgba8& at(int x, int y) const { return tiles.at(x / 4, y / 4).texels[y % 4 * 4 + x % 4]; }
    };

    Vec4 decoded(const Rgba8& texel) const;
    Vec4 blended(const Level& level, const Texture& texture, const Vec2& uv) const;

    std::array<float, 256> linear_{};
    std::vector<Level> levels_;
};

} // namespace inbetween
