#include "core/render/scene/sky.h"

#include "core/base/topology_cache.h"
#include "core/features/scene/studio.h"
#include "core/image/image_files.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

Vec2 placeInPanorama(const Vec3& direction) {
    return {0.5F + std::atan2(direction.z(), direction.x()) / (2 * pi),
            std::acos(std::clamp(direction.y(), -1.0F, 1.0F)) / pi};
}

} // namespace

Panorama::Panorama(Raster<Vec3> light) : light_(std::move(light)) {
    // Each cell takes in the texels round it too, since they are blended into it.
    const int step = 1 + (light_.width - 1) / 1024;
    weights_ = {std::max(light_.width / step, 1), std::max(light_.height / step, 1), 0};
    columns_.resize(weights_.height);
    for (int y = 0; y < weights_.height; ++y) {
        const float sine = std::sin(pi * (static_cast<float>(y) + 0.5F) / static_cast<float>(weights_.height));
        for (int x = 0; x < weights_.width; ++x) {
            float sum = 1e-6F;
            for (int row = y * step - 1; row <= (y + 1) * step; ++row) {
                for (int column = x * step - 1; column <= (x + 1) * step; ++column) {
                    sum +=
                        light_.at((column + light_.width) % light_.width, std::clamp(row, 0, light_.height - 1)).sum();
                }
            }
            columns_[y].add(weights_.at(x, y) = sine * sum);
        }
        rows_.add(columns_[y].total());
    }
}

std::shared_ptr<const Panorama> Panorama::of(const Shared<Picture>& picture) {
    return TopologyCache().get(Fingerprint().add('p').add('a').add(picture.revision()),
                               [&] { return Panorama(decodeLight(*picture)); });
}

Vec3 Panorama::at(const Vec3& direction) const {
    const Vec2 place =
        placeInPanorama(direction).cwiseProduct(Eigen::Vector2i(light_.width, light_.height).cast<float>()).array() +
        0.5F;
    const Eigen::Vector2i next = place.cast<int>();
    const Vec2 share = place - next.cast<float>();
    const auto row = [&](int y) -> Vec3 {
        y = std::clamp(y, 0, light_.height - 1);
        return (1 - share.x()) * light_.at((next.x() + light_.width - 1) % light_.width, y) +
               share.x() * light_.at(next.x() % light_.width, y);
    };
    return (1 - share.y()) * row(next.y() - 1) + share.y() * row(next.y());
}

Vec3 Panorama::sample(Vec2 random) const {
    const std::size_t row = rows_.draw(random.y());
    const std::size_t column = columns_[row].draw(random.x());
    const float down = pi * (static_cast<float>(row) + random.y()) / static_cast<float>(weights_.height);
    const float around = 2 * pi * (static_cast<float>(column) + random.x()) / static_cast<float>(weights_.width) - pi;
    return {std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)};
}

float Panorama::density(const Vec3& direction) const {
    const Eigen::Array2i size(weights_.width, weights_.height);
    const Eigen::Array2i cell = (placeInPanorama(direction).array() * size.cast<float>()).cast<int>().min(size - 1);
    const float sine = std::max(std::hypot(direction.x(), direction.z()), 1e-6F);
    return weights_.at(cell.x(), cell.y()) / rows_.total() * static_cast<float>(size.prod()) / (2 * pi * pi * sine);
}

Sky::Sky(const Frame& frame)
    : turn_(Eigen::AngleAxisf(frame.world.turn, Vec3::UnitY())), strength_(frame.world.strength) {
    if (frame.world.usesColour()) {
        even_ = {frame.world.colour.rgb, frame.world.colour.rgb};
    } else if (frame.world.usesPicture() && frame.world.picture.picture) {
        panorama_ = Panorama::of(frame.world.picture.picture);
    } else if (frame.isInStudio()) {
        even_ = {Vec3::Constant(studio::floor), Vec3::Constant(studio::ceiling), studio::sun()};
    }
}

Vec3 Sky::at(const Vec3& direction) const {
    if (panorama_) {
        return strength_ * panorama_->at(turn_.transpose() * direction);
    }
    const float height = (direction.y() + 1) / 2;
    return even_.floor + (even_.ceiling - even_.floor) * (height * height);
}

std::optional<LightSample> Sky::sample(const Vec2& random) const {
    const Vec3 own = panorama_->sample(random);
    const float chance = panorama_->density(own);
    return LightSample{turn_ * own, std::numeric_limits<float>::infinity(), panorama_->at(own) * (strength_ / chance),
                       chance};
}

Sky::Summary Sky::summary() const {
    if (!panorama_) {
        return even_;
    }
    constexpr int count = 256;
    std::vector<LightSample> samples;
    Vec3 aim = Vec3::Zero();
    for (int index = 0; index < count; ++index) {
        samples.push_back(sample(Sampler(0, 0, index).pair()).value_or(LightSample{}));
        aim += samples.back().direction;
    }
    Summary found{.sun =
                      PlacedLight{.direction = -aim.normalized(), .light = {.type = LightType::Sun, .intensity = 1}}};
    Vec3 direct = Vec3::Zero();
    for (const auto& [direction, distance, light, chance] : samples) {
        // The sun takes what is both bright and near the brightest direction.
        const bool isSun = chance > 1 / pi && direction.dot(aim.normalized()) > 0.7F;
        const Vec3 share = light / count;
        direct += isSun ? share : Vec3::Zero();
        found.ceiling += (isSun ? 0 : 1 + direction.y()) * share / (4 * pi);
        found.floor += (isSun ? 0 : 1 - direction.y()) * share / (4 * pi);
    }
    found.sun->light.colour = {direct};
    return found;
}

} // namespace inbetween
