#pragma once

#include "core/math/types.h"

#include <array>
#include <cstdint>
#include <vector>

namespace inbetween {

/// Rows of values from the top left.
template <class T>
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<T> pixels;

    Raster() = default;
    Raster(int columns, int rows, const T& fill)
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    T& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const T& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

using Rgba8 = std::array<std::uint8_t, 4>;
using Pixels = Raster<Rgba8>;

} // namespace inbetween
