#include "core/image/grain.h"

#include "core/base/parallel.h"
#include "core/math/colour.h"
#include "core/math/hashed_random.h"

#include <Eigen/Cholesky>

namespace inbetween {
namespace {

constexpr int blockSide = 32;

/// The covariances of a block's diagonal detail at two scales. White noise has the same at both.
struct BlockDetail {
    Mat3 fine = Mat3::Zero();
    Mat3 coarse = Mat3::Zero();
    bool isClipped = false;
};

/// One step of the Haar transform. It leaves the next level's picture in `levels`.
Mat3 diagonalCovariance(Raster<Vec3>& levels) {
    Raster<Vec3> sums(levels.width / 2, levels.height / 2, Vec3::Zero());
    Mat3 covariance = Mat3::Zero();
    for (int y = 0; y < sums.height; ++y) {
        for (int x = 0; x < sums.width; ++x) {
            const Vec3 one = (levels.at(2 * x, 2 * y) + levels.at(2 * x + 1, 2 * y + 1)) / 2;
            const Vec3 other = (levels.at(2 * x + 1, 2 * y) + levels.at(2 * x, 2 * y + 1)) / 2;
            sums.at(x, y) = one + other;
            covariance += (one - other) * (one - other).transpose();
        }
    }
    levels = std::move(sums);
    return covariance / static_cast<float>(levels.pixels.size());
}

BlockDetail detailOf(const Raster<Vec3>& light, int left, int top) {
    Raster<Vec3> levels(blockSide, blockSide, Vec3::Zero());
    float mean = 0;
    for (int y = 0; y < blockSide; ++y) {
        for (int x = 0; x < blockSide; ++x) {
            levels.at(x, y) = light.at(left + x, top + y).cwiseMin(1).unaryExpr(&encodeSrgb);
            mean += levels.at(x, y).mean() / (blockSide * blockSide);
        }
    }
    return {diagonalCovariance(levels), diagonalCovariance(levels), mean < 0.04F || mean > 0.96F};
}

Mat3 rootOf(const Mat3& covariance) {
    const Mat3 padded = covariance + (1e-4F * covariance.trace() + 1e-14F) * Mat3::Identity();
    return padded.llt().matrixL();
}

/// The sum of three even numbers is near enough to normal.
Vec3 normalsAt(int x, int y, std::uint32_t seed) {
    HashedRandom random(seed, static_cast<std::uint32_t>(y) << 16U | static_cast<std::uint32_t>(x));
    Vec3 sum = Vec3::Constant(-1.5F);
    for (int term = 0; term < 3; ++term) {
        sum += random.inUnitCube();
    }
    return 2 * sum;
}

} // namespace

Vec3 Grain::at(int x, int y, std::uint32_t seed) const {
    return fine * normalsAt(x, y, 2 * seed) + coarse * normalsAt(x / 2, y / 2, 2 * seed + 1);
}

Grain measureGrain(const Raster<Vec3>& light) {
    const int stride = std::max(blockSide, light.height / 16 / blockSide * blockSide);
    const int columns = (light.width + stride - blockSide) / stride;
    std::vector<BlockDetail> blocks(static_cast<std::size_t>(columns) * ((light.height + stride - blockSide) / stride));
    parallelFor(blocks.size(), 4, [&](std::size_t index) {
        const int place = static_cast<int>(index);
        blocks[index] = detailOf(light, place % columns * stride, place / columns * stride);
    });
    std::erase_if(blocks, [](const BlockDetail& block) { return block.isClipped; });
    if (blocks.empty()) {
        return {};
    }
    std::ranges::sort(blocks, {}, [](const BlockDetail& block) { return (block.fine + block.coarse).trace(); });
    // The very flattest are so by chance, and the upper half hold the scene's own detail.
    const std::span flat = std::span(blocks).subspan(blocks.size() / 10, 1 + blocks.size() * 2 / 5);
    BlockDetail mean;
    for (const BlockDetail& block : flat) {
        mean.fine += block.fine / static_cast<float>(flat.size());
        mean.coarse += block.coarse / static_cast<float>(flat.size());
    }
    // Noise that four pixels share counts four times at the coarser scale, and not at all at the finer.
    const float excess = std::clamp(mean.coarse.trace() - mean.fine.trace(), 0.0F, 6 * mean.fine.trace());
    return {rootOf(mean.fine), rootOf(mean.coarse * (excess / (4 * mean.coarse.trace() + 1e-14F)))};
}

} // namespace inbetween
