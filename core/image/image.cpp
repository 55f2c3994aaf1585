#include "core/image/image.h"

#include "core/base/parallel.h"
#include "core/math/colour.h"

namespace inbetween {
namespace {

int wrapped(float texel, int size, Wrap wrap) {
    const int index = static_cast<int>(std::clamp(texel, -1e9F, 1e9F));
    if (wrap == Wrap::Clamp) {
        return std::clamp(index, 0, size - 1);
    }
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

const std::array<float, 256>& levelsOf(Encoding encoding) {
    static const auto tables = [] {
        std::array<std::array<float, 256>, 2> made{};
        for (int level = 0; level < 256; ++level) {
            made[0][level] = static_cast<float>(level) / 255;
            made[1][level] = decodeSrgb(made[0][level]);
        }
        return made;
    }();
    return tables[static_cast<std::size_t>(encoding)];
}

} // namespace

Pixels toDisplay(const Raster<Vec3>& light) {
    Pixels display(light.width, light.height, {0, 0, 0, 255});
    parallelFor(light.pixels.size(), 4096, [&](std::size_t index) {
        for (int channel = 0; channel < 3; ++channel) {
            const float level = encodeSrgb(std::clamp(light.pixels[index][channel], 0.0F, 1.0F));
            display.pixels[index][channel] = static_cast<std::uint8_t>(std::lround(255 * level));
        }
    });
    return display;
}

Vec4 sampleTexture(const Pixels& pixels, const Texture& texture, Encoding encoding, const Vec2& uv) {
    const std::array<float, 256>& levels = levelsOf(encoding);
    const auto texel = [&](float x, float y) -> Vec4 {
        const Rgba8& bytes =
            pixels.at(wrapped(x, pixels.width, texture.wrapU), wrapped(y, pixels.height, texture.wrapV));
        return {levels[bytes[0]], levels[bytes[1]], levels[bytes[2]], static_cast<float>(bytes[3]) / 255};
    };
    const Vec2 place =
        (texture.uvTransform() * uv).cwiseProduct(Eigen::Vector2i(pixels.width, pixels.height).cast<float>());
    if (!texture.smooth) {
        return texel(std::floor(place.x()), std::floor(place.y()));
    }
    const float x = std::floor(place.x() - 0.5F);
    const float y = std::floor(place.y() - 0.5F);
    const Vec2 share = place - Vec2(x + 0.5F, y + 0.5F);
    return (1 - share.y()) * ((1 - share.x()) * texel(x, y) + share.x() * texel(x + 1, y)) +
           share.y() * ((1 - share.x()) * texel(x, y + 1) + share.x() * texel(x + 1, y + 1));
}

} // namespace inbetween
