#include "core/image/warp.h"

#include "core/base/parallel.h"

#include <bit>

namespace inbetween {
namespace {

/// Pixels between the nodes of a warp. Any finer would cost time and show nothing.
constexpr int warpSpacing = 8;

Warp stillWarp(int width, int height) {
    Warp warp(2 + (width - 1) / warpSpacing, 2 + (height - 1) / warpSpacing, Vec4::Zero());
    for (int y = 0; y < warp.height; ++y) {
        for (int x = 0; x < warp.width; ++x) {
            warp.at(x, y) = Vec2(x, y).cwiseQuotient(Vec2(warp.width - 1, warp.height - 1)).replicate<2, 1>();
        }
    }
    return warp;
}

Vec2 betweenPair(const Vec4& pair, float amount) {
    return (1 - amount) * pair.head<2>() + amount * pair.tail<2>();
}

/// Gives the nodes within a triangle the blend of its corners' pairs.
void fillWarp(Warp& warp, const std::array<Vec4, 3>& pairs, float amount) {
    const Eigen::Array2f last(warp.width - 1, warp.height - 1);
    Eigen::Matrix<float, 2, 3> corners;
    corners << betweenPair(pairs[0], amount), betweenPair(pairs[1], amount), betweenPair(pairs[2], amount);
    corners = last.matrix().asDiagonal() * corners;
    const Eigen::Array2i low = (corners.rowwise().minCoeff().array() - 1e-3F).ceil().max(0).min(last).cast<int>();
    const Eigen::Array2i high = (corners.rowwise().maxCoeff().array() + 1e-3F).max(0).min(last).cast<int>();
    for (int y = low.y(); y <= high.y(); ++y) {
        for (int x = low.x(); x <= high.x(); ++x) {
            const Vec3 areas = Vec3(corners.row(0).array() - static_cast<float>(x))
                                   .cross(Vec3(corners.row(1).array() - static_cast<float>(y)));
            if (const Vec3 weights = areas / areas.sum(); weights.allFinite() && weights.minCoeff() > -1e-3F) {
                warp.at(x, y) = weights[0] * pairs[0] + weights[1] * pairs[1] + weights[2] * pairs[2];
            }
        }
    }
}

/// A pixel with sixteen bits for each channel, so that all four are blended at once.
using SpreadPixel = std::uint64_t;
constexpr SpreadPixel lowBytes = 0x00FF00FF00FF00FF;

SpreadPixel spreadOut(const Rgba8& pixel) {
    const SpreadPixel packed = std::bit_cast<std::uint32_t>(pixel);
    return (packed | packed << 24U) & lowBytes;
}

/// `share` is out of 256.
SpreadPixel blendOf(SpreadPixel from, SpreadPixel to, unsigned share) {
    return (from * (256 - share) + to * share + 0x0080008000800080) >> 8U & lowBytes;
}

/// The place is in 256ths of a pixel, and within the picture.
SpreadPixel pixelAt(const Pixels& pixels, int x, int y) {
    const Rgba8* upper = &pixels.at(x >> 8, y >> 8);
    const Rgba8* lower = upper + (y % 256 > 0 ? pixels.width : 0);
    const int right = x % 256 > 0 ? 1 : 0;
    return blendOf(blendOf(spreadOut(upper[0]), spreadOut(upper[right]), x & 255),
                   blendOf(spreadOut(lower[0]), spreadOut(lower[right]), x & 255), y & 255);
}

} // namespace

Warp warpByLines(std::span<const LinePair> lines, float amount, int width, int height) {
    struct Line {
        Vec2 origin;
        Vec2 side;
        float length;
        Eigen::Matrix<float, 4, 3> carry; ///< Takes coordinates along and across the line to a pair.
    };
    const Vec2 shape = Vec2(width, height) / std::max(width, height);
    std::vector<Line> between;
    for (const LinePair& pair : lines) {
        const Vec4 sides = pair.to - pair.from;
        Line line{
            betweenPair(pair.from, amount).cwiseProduct(shape), betweenPair(sides, amount).cwiseProduct(shape), 0, {}};
        line.length = line.side.norm();
        const auto across = [&](const Vec2& side) -> Vec2 {
            return Vec2(-side.y() * shape.y(), side.x() * shape.x()).normalized().cwiseQuotient(shape);
        };
        line.carry << sides, (Vec4() << across(sides.head<2>()), across(sides.tail<2>())).finished(), pair.from;
        if (line.length > 1e-5F) {
            between.push_back(line);
        }
    }
    Warp warp = stillWarp(width, height);
    parallelFor(between.empty() ? 0 : warp.pixels.size(), 256, [&](std::size_t node) {
        const Vec2 place = warp.pixels[node].head<2>().cwiseProduct(shape);
        Vec4 sum = Vec4::Zero();
        float total = 0;
        for (const Line& line : between) {
            const Vec2 arm = place - line.origin;
            const float along = arm.dot(line.side) / (line.length * line.length);
            const float distance = 1e-3F + (arm - std::clamp(along, 0.0F, 1.0F) * line.side).norm();
            const float weight = line.length / (distance * distance);
            sum += weight *
                   (line.carry * Vec3(along, (line.side.x() * arm.y() - line.side.y() * arm.x()) / line.length, 1));
            total += weight;
        }
        warp.pixels[node] = sum / total;
    });
    return warp;
}

Vec4 pairInNet(const Raster<Vec4>& net, const Vec2& place) {
    // Beyond its ends, a row runs straight on.
    const auto through = [](int count, float at, const auto& pairAt) -> Vec4 {
        const int span = std::min(static_cast<int>(at), count - 2);
        const float t = at - static_cast<float>(span);
        const Vec4 from = pairAt(span);
        const Vec4 to = pairAt(span + 1);
        const Vec4 leaving = span > 0 ? Vec4((to - pairAt(span - 1)) / 2) : Vec4(to - from);
        const Vec4 arriving = span + 2 < count ? Vec4((pairAt(span + 2) - from) / 2) : Vec4(to - from);
        return to + fadeOut(t) * (from - to) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
    };
    return through(net.height, place.y(),
                   [&](int y) { return through(net.width, place.x(), [&](int x) { return net.at(x, y); }); });
}

Warp warpByNet(const Raster<Vec4>& net, float amount, int width, int height) {
    const int steps = 1 + 64 / net.width;
    Raster<Vec4> fine((net.width - 1) * steps + 1, (net.height - 1) * steps + 1, Vec4::Zero());
    Warp warp = stillWarp(width, height);
    for (int y = 0; y < fine.height; ++y) {
        for (int x = 0; x < fine.width; ++x) {
            fine.at(x, y) = pairInNet(net, Vec2(x, y) / steps);
            if (x > 0 && y > 0) {
                fillWarp(warp, {fine.at(x - 1, y - 1), fine.at(x, y - 1), fine.at(x, y)}, amount);
                fillWarp(warp, {fine.at(x - 1, y - 1), fine.at(x, y), fine.at(x - 1, y)}, amount);
            }
        }
    }
    return warp;
}

Pixels morphed(const Pixels& first, const Pixels& second, const Warp& warp, float dissolve, int width, int height) {
    Pixels pixels(width, height, {});
    const Eigen::Array4f sizes = 256 * Eigen::Array4f(first.width, first.height, second.width, second.height);
    const auto share = static_cast<unsigned>(std::lround(256 * std::clamp(dissolve, 0.0F, 1.0F)));
    const Vec2 step = Vec2(warp.width - 1, warp.height - 1).cwiseQuotient(Vec2(width, height));
    parallelFor(height, 8, [&](std::size_t y) {
        const float down = (static_cast<float>(y) + 0.5F) * step.y();
        const auto above = static_cast<int>(down);
        std::vector<Eigen::Array4f> row(warp.width);
        for (int node = 0; node < warp.width; ++node) {
            const Vec4 pair = warp.at(node, above) +
                              (down - static_cast<float>(above)) * (warp.at(node, above + 1) - warp.at(node, above));
            row[node] = (pair.allFinite() ? pair : Vec4::Zero()).array().max(-8).min(8) * sizes - 127.5F;
        }
        for (int x = 0; x < width; ++x) {
            const float across = (static_cast<float>(x) + 0.5F) * step.x();
            const auto left = static_cast<int>(across);
            const Eigen::Array4i at = (row[left] + (across - static_cast<float>(left)) * (row[left + 1] - row[left]))
                                          .max(0)
                                          .min(sizes - 256)
                                          .cast<int>();
            const SpreadPixel both = blendOf(pixelAt(first, at[0], at[1]), pixelAt(second, at[2], at[3]), share);
            pixels.at(x, static_cast<int>(y)) = std::bit_cast<Rgba8>(static_cast<std::uint32_t>(both | both >> 24U));
        }
    });
    return pixels;
}

Pixels shrunkToward(Pixels pixels, int side) {
    while (std::max(pixels.width, pixels.height) >= 2 * side && std::min(pixels.width, pixels.height) > 1) {
        Pixels half(pixels.width / 2, pixels.height / 2, {});
        for (int y = 0; y < half.height; ++y) {
            for (int x = 0; x < half.width; ++x) {
                const SpreadPixel mean = pixelAt(pixels, 512 * x + 128, 512 * y + 128);
                half.at(x, y) = std::bit_cast<Rgba8>(static_cast<std::uint32_t>(mean | mean >> 24U));
            }
        }
        pixels = std::move(half);
    }
    return pixels;
}

} // namespace inbetween
