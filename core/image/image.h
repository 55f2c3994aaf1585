#pragma once

#include "core/image/picture.h"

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

enum class Encoding : std::uint8_t { Linear, Srgb };

/// Scene-linear light as opaque display sRGB. What is brighter than white is clipped.
Pixels toDisplay(const Raster<Vec3>& light);

/// The linear colour and the alpha of a texture at a mesh's UV.
Vec4 sampleTexture(const Pixels& pixels, const Texture& texture, Encoding encoding, const Vec2& uv);

} // namespace inbetween
