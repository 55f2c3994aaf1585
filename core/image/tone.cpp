#include "core/image/tone.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

namespace inbetween {
namespace {

constexpr float largestHalf = 65504;
constexpr int halfCount = 0x7C00; // How many half floats are finite and not negative.

std::uint16_t halfOf(float number) {
    return std::bit_cast<std::uint16_t>(Eigen::half(number > 0 ? std::min(number, largestHalf) : 0));
}

template <class Curve>
std::vector<std::uint8_t> levelsBy(Curve&& curve) {
    std::vector<std::uint8_t> levels(halfCount);
    for (int bits = 0; bits < halfCount; ++bits) {
        const float number = std::bit_cast<Eigen::half>(static_cast<std::uint16_t>(bits));
        levels[bits] = static_cast<std::uint8_t>(std::lround(255 * std::min(curve(number), 1.0F)));
    }
    return levels;
}

} // namespace

LightImage lightImageOf(const Raster<Vec3>& light, const Raster<float>& opacity) {
    LightImage image(light.width, light.height, {});
    parallelFor(light.pixels.size(), 4096, [&](std::size_t index) {
        const float alpha = opacity.pixels[index];
        const Vec3 colour = light.pixels[index] / std::max(alpha, 1e-3F);
        image.pixels[index] = {halfOf(colour.x()), halfOf(colour.y()), halfOf(colour.z()), halfOf(alpha)};
    });
    return image;
}

Pixels toDisplay(const LightImage& image, const Look& look) {
    static const std::vector<std::uint8_t> opacities = levelsBy([](float alpha) { return alpha; });
    thread_local std::optional<Look> known;
    thread_local std::vector<std::uint8_t> levels;
    const Look byTable = look.isSeparable() ? look : Look();
    if (std::exchange(known, byTable) != byTable) {
        levels = levelsBy([&](float light) { return encodeSrgb(byTable.shown(Vec3::Constant(light)).x()); });
    }
    Pixels display(image.width, image.height, {});
    std::ranges::transform(
        image.pixels, display.pixels.begin(), [&table = levels, &look](std::array<std::uint16_t, 4> own) {
            if (!look.isSeparable()) {
                const auto number = [&](std::size_t channel) -> float {
                    return std::bit_cast<Eigen::half>(own[channel]);
                };
                std::ranges::transform(look.shown({number(0), number(1), number(2)}), own.begin(), halfOf);
            }
            return Rgba8{table[own[0]], table[own[1]], table[own[2]], opacities[own[3]]};
        });
    return display;
}

} // namespace inbetween
