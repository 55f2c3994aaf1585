#pragma once

#include "core/image/image.h"
#include "core/image/picture.h"

#include <cstdint>
#include <vector>

namespace inbetween {

/// Half as wide and as high, rounded up, with the same mean light.
Pixels halved(const Pixels& fine, Encoding encoding);

/// A picture at every halving of its size. Each is packed without loss in tiles that can be read a texel at a time, in
/// about half the memory of its bytes.
class MipMap {
public:
    MipMap(Pixels pixels, Encoding encoding);

    /// The linear colour and the alpha around a place in the picture's own UVs, averaged over about `width` of those.
    Vec4 at(const Texture& texture, const Vec2& uv, float width) const;
    std::size_t bytes() const;

private:
    /// Eight by eight texels, by frame of reference: each channel takes only the bits that its range there needs. Red
    /// and blue are held as their differences from green, which vary less.
    struct Tile {
        std::uint32_t start = 0; ///< In words of its level.
        Rgba8 least{};
        Rgba8 bits{};
    };
    struct Level {
        explicit Level(const Pixels& pixels);
        Rgba8 at(int x, int y) const;

        int width;
        int height;
        Raster<Tile> tiles;
        std::vector<std::uint64_t> words;
    };

    Vec4 blended(const Level& level, const Texture& texture, const Vec2& uv) const;

    std::array<float, 256> linear_; ///< For each byte.
    std::vector<Level> levels_;
};

} // namespace inbetween
