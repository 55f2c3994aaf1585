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

void FilmTile::add(const Eigen::Vector2i& pixel, const CaughtSample& sample) {
    if (sample.share + sample.photographed == 0 || !(sample.with + sample.without + sample.photograph).allFinite()) {
        return;
    }
    caught_.resize(sums_.size());
    CaughtSums& sums = caught_[(pixel - box_.min()).dot(Eigen::Vector2i(1, side))];
    sums.with += sample.with;
    sums.without += sample.without;
    sums.normal += sample.normal;
    sums.photograph += sample.photograph;
    sums.share += sample.share;
    sums.photographed += sample.photographed;
    sums.squares += (sample.with - sample.without).mean() * (sample.with - sample.without).mean();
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
        // Only the grain of the difference shows on a catcher.
        const CaughtSample caught = caught_.empty() ? CaughtSample() : caught_[&sums - sums_.data()];
        const Vec3 light = (sums.light + caught.with - caught.without) / static_cast<float>(samples_);
        const float brightness = (sums.light + caught.with).mean() / static_cast<float>(samples_) + 1e-3F;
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

void FilmTile::developBehind(BackdropPasses& behind, std::size_t own, std::size_t place) const {
    const auto count = static_cast<float>(std::max(samples_, 1));
    const CaughtSums caught = caught_.empty() ? CaughtSums() : caught_[own];
    const float open = std::max(1 - sums_[own].opacity / count, 0.0F);
    const Vec3 difference = caught.with - caught.without;
    const Vec3 gain = (caught.share / count) * (caught.without.array() + 1e-3F * caught.share + 1e-9F).inverse();
    const Vec3 change = gain.cwiseProduct(difference);
    RenderPasses& through = behind.through;
    through.light.pixels[place] = (change.array() + open).max(0);
    through.albedo.pixels[place] = Vec3::Constant(open);
    through.normal.pixels[place] = caught.normal / count;
    through.opacity.pixels[place] = open;
    through.depth.pixels[place] = 1;
    const float spread = std::max(caught.squares - difference.mean() * difference.mean() / count, 0.0F);
    through.variance.pixels[place] = samples_ < 4 ? -1 : gain.mean() * gain.mean() * spread;
    behind.changes.pixels[place] = change.cwiseAbs().maxCoeff();
    behind.photographs.pixels[place] << caught.photograph / count, caught.photographed / count;
    behind.added.pixels[place] = sums_[own].light / count;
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
            if (passes.behind) {
                developBehind(*passes.behind, row * side + column, place);
            }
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
    if (isComposited) {
        passes.behind = std::make_shared<BackdropPasses>(passes, blank(0.0F), blank(Vec4(Vec4::Zero())), blank(black));
    }
    parallelFor(tiles.size(), 512, [&](std::size_t tile) { tiles[tile].develop(passes, region.min()); });
    return passes;
}

} // namespace inbetween
