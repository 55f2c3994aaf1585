#pragma once

#include "core/image/picture.h"

#include <functional>
#include <span>

namespace inbetween {

/// How many columns and rows of unit squares hold the tiles.
Eigen::Vector2i gridOf(std::span<const PictureTile> tiles);

/// The tiles side by side, each at the size of the largest, or smaller if the whole would pass 16384 pixels a side.
Pixels atlasOf(std::span<const PictureTile> tiles, const std::function<Pixels(const PictureTile&)>& decodeTile);

} // namespace inbetween
