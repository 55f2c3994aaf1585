#include "core/render/scene/panorama.h"

#include "core/base/parallel.h"
#include "core/base/topology_cache.h"
#include "core/image/image_files.h"
#include "core/render/shading/sampling.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inbetween {
namespace {

/// Integrals of a panorama's light over boxes of turns and depths, from a summed-area table.
class LightSums {
public:
    explicit LightSums(const Raster<Vec3>& light) {
        constexpr int widest = 1024;
        const int step = 1 + (light.width - 1) / widest;
        const Eigen::Array2i counts =
            Eigen::Array2i(light.width, light.height).unaryExpr([step](int size) { return std::max(size / step, 1); });
        sums_ = {counts.x() + 1, counts.y() + 1, Vec3d::Zero()};
        for (int row = 0; row <= counts.y(); ++row) {
            depths_.push_back(-std::cos(std::numbers::pi * row / counts.y()));
        }
        parallelFor(counts.y(), 8, [&](std::size_t index) {
            const auto y = static_cast<int>(index);
            for (int x = 0; x < counts.x(); ++x) {
                sums_.at(x + 1, y + 1) = sums_.at(x, y + 1) + meanOver(light, {x, y}, counts).cast<double>() *
                                                                  ((depths_[y + 1] - depths_[y]) / counts.x());
            }
        });
        for (std::size_t index = sums_.width; index < sums_.pixels.size(); ++index) {
            sums_.pixels[index] += sums_.pixels[index - sums_.width];
        }
    }

    Vec3d over(const Eigen::AlignedBox2f& box) const {
        return within(box.max().y(), box.min().x(), box.max().x()) -
               within(box.min().y(), box.min().x(), box.max().x());
    }

private:
    /// Of one cell of a grid. Bilinear filtering spreads an eighth of each texel into each of its neighbours.
    static Vec3 meanOver(const Raster<Vec3>& light, const Eigen::Array2i& cell, const Eigen::Array2i& counts) {
        const Eigen::Array2i size(light.width, light.height);
        const Eigen::Array2i first = cell * size / counts;
        const Eigen::Array2i end = (cell + 1) * size / counts;
        const auto share = [&](int texel, int axis) {
            const auto has = [&](int own) { return own >= first[axis] && own < end[axis] ? 0.125F : 0; };
            return has(texel - 1) + 6 * has(texel) + has(texel + 1);
        };
        Vec3 sum = Vec3::Zero();
        for (int y = first.y() - 1; y <= end.y(); ++y) {
            const Vec3* row = &light.at(0, std::clamp(y, 0, size.y() - 1));
            const float ofRow = share(y, 1);
            for (int x = first.x() - 1; x <= end.x(); ++x) {
                sum += ofRow * share(x, 0) * row[x + (x < 0 ? size.x() : 0) - (x == size.x() ? size.x() : 0)];
            }
        }
        return sum / static_cast<float>((end - first).prod());
    }

    /// Over all that lies above a depth, between two turns.
    Vec3d within(double depth, double from, double to) const {
        const auto row =
            static_cast<int>(std::upper_bound(depths_.begin() + 1, depths_.end() - 1, depth) - depths_.begin() - 1);
        const double down = (depth - depths_[row]) / (depths_[row + 1] - depths_[row]);
        const auto upTo = [&](double turn) -> Vec3d {
            const int column = std::min(static_cast<int>(turn * (sums_.width - 1)), sums_.width - 2);
            const double across = turn * (sums_.width - 1) - column;
            return (1 - down) * ((1 - across) * sums_.at(column, row) + across * sums_.at(column + 1, row)) +
                   down * ((1 - across) * sums_.at(column, row + 1) + across * sums_.at(column + 1, row + 1));
        };
        return upTo(to) - upTo(from);
    }

    Raster<Vec3d> sums_;
    std::vector<double> depths_; ///< Of the lines between the rows.
};

/// The one along which it spans the greater angle.
int longerAxis(const Eigen::AlignedBox2f& box) {
    const float nearestEquator = std::clamp(0.0F, box.min().y(), box.max().y());
    const float across = 2 * pi * box.sizes().x() * std::sqrt(1 - nearestEquator * nearestEquator);
    return across > std::acos(box.min().y()) - std::acos(box.max().y()) ? 0 : 1;
}

Vec2 turnAndDepth(const Vec3& direction) {
    return {turnOf({-direction.x(), -direction.z()}), -direction.y()};
}

} // namespace

Panorama::Panorama(Raster<Vec3> light) : light_(std::move(light)), cuts_(patchCount), patches_(patchCount) {
    const LightSums sums(light_);
    std::vector<Eigen::AlignedBox2f> boxes(2 * patchCount, {Vec2(0, -1), Vec2(1, 1)});
    // Some importance goes by area alone, so that no patch of a dim sky is wide enough to blur its light.
    constexpr double evenShare = 0.03;
    const double even = evenShare * sums.over(boxes[1]).sum() / 2 + 1e-20;
    const auto importanceOf = [&](const Eigen::AlignedBox2f& box) {
        return sums.over(box).sum() + even * box.volume();
    };
    for (std::size_t first = 1; first < patchCount; first *= 2) {
        parallelFor(first, 16, [&](std::size_t index) {
            const std::size_t node = first + index;
            const int axis = longerAxis(boxes[node]);
            const double half = importanceOf(boxes[node]) / 2;
            Eigen::AlignedBox2f& lower = boxes[2 * node] = boxes[node];
            Vec2 range(lower.min()[axis], lower.max()[axis]);
            for (int round = 0; round < 18; ++round) {
                lower.max()[axis] = range.mean();
                range[importanceOf(lower) < half ? 0 : 1] = lower.max()[axis];
            }
            cuts_[node] = {lower.max()[axis], axis};
            (boxes[2 * node + 1] = boxes[node]).min()[axis] = lower.max()[axis];
        });
    }
    std::transform(boxes.begin() + patchCount, boxes.end(), patches_.begin(), [&](const Eigen::AlignedBox2f& box) {
        const float area = std::max(box.volume(), 1e-20F);
        return Patch{box, (sums.over(box) / area).cast<float>().cwiseMax(0), 1 / (patchCount * 2 * pi * area)};
    });
    sumUp();
}

std::vector<Panorama::Sample> Panorama::middles() const {
    std::vector<Sample> all(patchCount);
    std::ranges::generate(all, [this, index = 0.5F]() mutable { return sample({index++ / patchCount, 0.5F}); });
    return all;
}

bool Panorama::isKey(const Sample& sample) const {
    return sample.patch->density > 1 / pi && sample.direction.dot(summary_.toKey) > 0.7F;
}

void Panorama::sumUp() {
    const std::vector<Sample> all = middles();
    // The mean direction of the light is drawn to the brightest part of it by a few rounds of mean shift.
    for (const float least : {-2.0F, 0.0F, 0.5F, 0.7F}) {
        Vec3 sum = Vec3::Zero();
        for (const auto& [direction, patch] : all) {
            const bool counts = patch->density > 1 / pi && direction.dot(summary_.toKey) > least;
            sum += counts ? direction : Vec3::Zero();
        }
        summary_.toKey = sum.isZero() ? Vec3::UnitY() : sum.normalized();
    }
    for (const Sample& own : all) {
        const Vec3 share = own.patch->light / (own.patch->density * patchCount);
        if (isKey(own)) {
            summary_.key += own.direction.dot(summary_.toKey) * share;
        } else {
            summary_.ceiling += (1 + own.direction.y()) * share / (4 * pi);
            summary_.floor += (1 - own.direction.y()) * share / (4 * pi);
        }
    }
}

Raster<Vec3> Panorama::prefiltered() const {
    constexpr int height = 32;
    constexpr int strips = 4;
    Eigen::Matrix<float, Eigen::Dynamic, 3> directions(patchCount, 3);
    Eigen::Matrix<float, Eigen::Dynamic, 4> shares(patchCount, 4); // Light, and solid angle.
    for (Eigen::Index index = 0; const Sample& own : middles()) {
        directions.row(index) = own.direction;
        const Vec3 light = isKey(own) ? Vec3::Zero() : own.patch->light;
        shares.row(index++) = light.homogeneous() / own.patch->density;
    }
    Raster<Vec3> maps(2 * height, strips * height, Vec3::Zero());
    parallelFor(std::size_t{2} * height * height, 16, [&](std::size_t texel) {
        const auto [y, x] = std::div(static_cast<int>(texel), maps.width);
        const Vec2 down = onCircle((static_cast<float>(y) + 0.5F) / (2 * height));
        const Vec2 level = -down.y() * onCircle((static_cast<float>(x) + 0.5F) / (2 * height));
        const Eigen::ArrayXf cosines = directions.lazyProduct(Vec3(level.x(), down.x(), level.y())).array().max(0);
        for (int strip = 0; strip < strips; ++strip) {
            // GGX seen head on (Karis 2013), which at a roughness of 1 is the cosine alone.
            const float alphaSquared = std::pow(static_cast<float>(strip + 1) / strips, 4.0F);
            const Eigen::VectorXf weights = cosines / ((1 + cosines) * ((alphaSquared - 1) / 2) + 1).square();
            maps.at(x, strip * height + y) = Vec4(shares.transpose().lazyProduct(weights)).hnormalized();
        }
    });
    return maps;
}

std::shared_ptr<const Panorama> Panorama::of(const Shared<Picture>& picture) {
    return TopologyCache().get(Fingerprint().add('p').add('a').add(picture.revision()),
                               [&] { return Panorama(decodeLight(*picture)); });
}

Vec3 Panorama::at(const Vec3& direction) const {
    const float level = std::sqrt(direction.x() * direction.x() + direction.z() * direction.z());
    const Vec2 place(turnAndDepth(direction).x() * static_cast<float>(light_.width) + 0.5F,
                     2 * turnOf({direction.y(), level}) * static_cast<float>(light_.height) + 0.5F);
    const Eigen::Vector2i next = place.cast<int>().cwiseMax(0).cwiseMin(Eigen::Vector2i(light_.width, light_.height));
    const Vec2 share = place - next.cast<float>();
    const int left = (next.x() > 0 ? next.x() : light_.width) - 1;
    const int right = next.x() < light_.width ? next.x() : 0;
    const auto row = [&](int y) -> Vec3 {
        y = std::clamp(y, 0, light_.height - 1);
        return (1 - share.x()) * light_.at(left, y) + share.x() * light_.at(right, y);
    };
    return (1 - share.y()) * row(next.y() - 1) + share.y() * row(next.y());
}

const Panorama::Patch& Panorama::patchAt(const Vec3& direction) const {
    const Vec2 place = turnAndDepth(direction);
    std::size_t node = 1;
    for (int level = 0; level < depth; ++level) {
        node = 2 * node + (place[cuts_[node].axis] >= cuts_[node].place ? 1 : 0);
    }
    return patches_[node - patchCount];
}

Panorama::Sample Panorama::sample(const Vec2& random) const {
    const float scaled = random.x() * patchCount;
    const auto index = static_cast<std::size_t>(scaled);
    const Patch& patch = patches_[index];
    const Vec2 place =
        patch.box.min() + patch.box.sizes().cwiseProduct(Vec2(scaled - static_cast<float>(index), random.y()));
    const Vec2 level = -std::sqrt(std::max(1 - place.y() * place.y(), 0.0F)) * onCircle(place.x());
    return {{level.x(), -place.y(), level.y()}, &patch};
}

} // namespace inbetween
