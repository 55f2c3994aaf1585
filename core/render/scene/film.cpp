#include "core/render/scene/film.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace inbetween {

[[gnu::flatten, gnu::noinline]] void FilmTile::add(const Eigen::Vector2i& pixel, const PathSample& path) {
    Sums& sums = sums_[(pixel - box_.min()).dot(Eigen::Vector2i(1, side))];
    const Vec3 light = std::isfinite(path.light.sum()) ? Vec3(path.light.cwiseMax(0)) : Vec3::Zero();
    sums.light += light;
    sums.squares += light.mean() * light.mean();
    sums.opacity += path.opacity;
    sums.albedo += std::isfinite(path.albedo.sum()) ? path.albedo : Vec3::Zero();
    sums.normal += path.normal;
    sums.depth = std::min(sums.depth, path.distance);
}

[[gnu::flatten, gnu::noinline]] void FilmTile::endPass(float noiseLimit, int leastSamples) {
    ++samples_;
    if (samples_ < 2 || !std::has_single_bit(static_cast<unsigned>(samples_))) {
        return;
    }
    // The eye sees a change against the square root of brightness, and past white against the brightness itself.
    float squares = 0;
    float shown = 0;
    for (Sums& sums : sums_) {
        const Vec3 light = sums.light / static_cast<float>(samples_);
        const float brightness = light.mean() + 1e-3F;
        const Vec3 change = light - std::exchange(sums.earlier, light);
        squares += change.squaredNorm() / (3 * brightness * std::max(brightness, 1.0F));
        // Every tone curve flattens highlights, and their grain with them.
        shown += change.cwiseQuotient(light.cwiseMax(1).cwiseAbs2()).squaredNorm() / (3 * brightness);
    }
    constexpr float visible = 0.03F; // The change at 16 samples, which falls with their square root.
    noisy_ = samples_ >= 4 &&
             shown * static_cast<float>(samples_) > 16 * visible * visible * static_cast<float>(box_.volume());
    settled_ = samples_ >= leastSamples && squares < noiseLimit * noiseLimit * static_cast<float>(box_.volume());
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
            const float mean = share * sums.light.mean();
            passes.variance.pixels[place] =
                samples_ < 4 ? -1
                             : std::max(share * sums.squares - mean * mean, 0.0F) / static_cast<float>(samples_ - 1);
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
    RenderPasses passes{blank(black), blank(0.0F), blank(black), blank(black), blank(0.0F), blank(0.0F)};
    parallelFor(tiles.size(), 512, [&](std::size_t tile) { tiles[tile].develop(passes, region.min()); });
    return passes;
}

} // namespace inbetween
