#include "core/image/tiles.h"

#include "core/base/parallel.h"

namespace inbetween {

Eigen::Vector2i gridOf(std::span<const PictureTile> tiles) {
    Eigen::Vector2i grid(1, 1);
    for (const PictureTile& tile : tiles) {
        grid = grid.cwiseMax(Eigen::Vector2i(tile.column() + 1, tile.row() + 1));
    }
    return grid;
}

Pixels atlasOf(std::span<const PictureTile> tiles, const std::function<Pixels(const PictureTile&)>& decodeTile) {
    constexpr int longestSide = 16384;
    const Eigen::Vector2i grid = gridOf(tiles);
    std::vector<Pixels> decoded(tiles.size());
    parallelFor(tiles.size(), 1, [&](std::size_t index) { decoded[index] = decodeTile(tiles[index]); });
    const int width = std::min(std::ranges::max_element(decoded, {}, &Pixels::width)->width, longestSide / grid.x());
    const int height = std::min(std::ranges::max_element(decoded, {}, &Pixels::height)->height, longestSide / grid.y());
    Pixels atlas(width * grid.x(), height * grid.y(), {0, 0, 0, 255});
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        const Pixels& own = decoded[index];
        const int left = tiles[index].column() * width;
        const int top = (grid.y() - 1 - tiles[index].row()) * height;
        for (std::int64_t y = 0; y < height; ++y) {
            for (std::int64_t x = 0; x < width; ++x) {
                atlas.at(left + static_cast<int>(x), top + static_cast<int>(y)) =
                    own.at(static_cast<int>(x * own.width / width), static_cast<int>(y * own.height / height));
            }
        }
    }
    return atlas;
}

} // namespace inbetween
