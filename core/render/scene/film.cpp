#include "core/render/scene/film.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace inbetween {

void FilmTile::add(const Eigen::Vector2i& pixel, const PathSample& path) {
    Sums& sums = sums_[(pixel - box_.min()).dot(Eigen::Vector2i(1, side))];
    sums.light += path.light.allFinite() ? Vec3(path.light.cwiseMax(0)) : Vec3::Zero();
    sums.opacity += path.opacity;
    sums.albedo += path.albedo.allFinite() ? path.albedo : Vec3::Zero();
    sums.normal += path.normal;
    sums.depth = std::min(sums.depth, path.distance);
}

void FilmTile::endPass(float noiseLimit) {
    constexpr int leastSamples = 16;
    ++samples_;
    if (samples_ < leastSamples / 2 || !std::has_single_bit(static_cast<unsigned>(samples_))) {
        return;
    }
    // Changes are measured against the square root of brightness, as the eye sees them, over blocks of four by four.
    std::array<float, side> changes{};
    for (std::size_t index = 0; index < sums_.size(); ++index) {
        const float brightness = sums_[index].light.mean() / static_cast<float>(samples_);
        const float change = std::abs(brightness - std::exchange(sums_[index].earlier, brightness));
        changes[index / side / 4 * 4 + index % side / 4] += change / std::sqrt(brightness + 1e-3F) / 16;
    }
    settled_ = samples_ >= leastSamples && std::ranges::max(changes) < noiseLimit;
}

void FilmTile::develop(RenderPasses& passes, const Eigen::Vector2i& origin) const {
    const float share = 1 / static_cast<float>(std::max(samples_, 1));
    const Eigen::Vector2i corner = box_.min() - origin;
    for (int row = 0; row < box_.sizes().y(); ++row) {
        for (int column = 0; column < box_.sizes().x(); ++column) {
            const Sums& sums = sums_[row * side + column];
            const std::size_t place =
                static_cast<std::size_t>(corner.y() + row) * passes.light.width + corner.x() + column;
            passes.light.pixels[place] = share * sums.light;
            passes.opacity.pixels[place] = std::min(sums.opacity / static_cast<float>(std::max(samples_, 1)), 1.0F);
            passes.albedo.pixels[place] = share * sums.albedo;
            passes.normal.pixels[place] = share * sums.normal;
            passes.depth.pixels[place] = sums.depth;
        }
    }
}

Film::Film(Eigen::Vector2i whole, const PixelBox& part) : size(std::move(whole)), region(part) {
    tiles.reserve((region.sizes().array() / FilmTile::side + 1).prod());
    for (int y = region.min().y(); y < region.max().y(); y += FilmTile::side) {
        for (int x = region.min().x(); x < region.max().x(); x += FilmTile::side) {
            tiles.emplace_back(
                region.intersection({Eigen::Vector2i(x, y), Eigen::Vector2i(x + FilmTile::side, y + FilmTile::side)}));
        }
    }
}

int Film::leastSamples() const {
    int least = std::numeric_limits<int>::max();
    std::ranges::for_each(
        tiles, [&](const FilmTile& tile) { least = tile.isSettled() ? least : std::min(least, tile.samples()); });
    return least;
}

RenderPasses Film::develop() const {
    const auto blank = [this]<class T>(const T& fill) {
        return Raster<T>(region.sizes().x(), region.sizes().y(), fill);
    };
    const Vec3 black = Vec3::Zero();
    RenderPasses passes{blank(black), blank(0.0F), blank(black), blank(black), blank(0.0F)};
    parallelFor(tiles.size(), 32, [&](std::size_t tile) { tiles[tile].develop(passes, region.min()); });
    return passes;
}

} // namespace inbetween
