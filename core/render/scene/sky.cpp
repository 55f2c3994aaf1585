#include "core/render/scene/sky.h"

#include "core/features/scene/studio.h"

#include <algorithm>
#include <utility>

namespace inbetween {

Sky::Sky(const Frame& frame, std::optional<PlateLight> plate)
    : turn_(Eigen::AngleAxisf(frame.world.turn, Vec3::UnitY())), strength_(frame.world.strength) {
    if (frame.world.usesColour()) {
        even_ = {frame.world.colour.rgb, frame.world.colour.rgb};
    } else if (frame.world.usesPicture() && frame.world.picture.picture) {
        panorama_ = Panorama::of(frame.world.picture.picture);
    } else if (plate && frame.world.surroundings == Surroundings::Automatic) {
        if (!frame.isInStudio()) {
            plate->giveWayToLamps();
        }
        // Under the summary's blend, what faces up gets seven tenths of the way from the floor to the ceiling.
        const Vec3 floor = plate->meanOfHalf(false);
        even_ = {floor, (floor + (plate->meanOfHalf(true) - floor) / 0.7F).cwiseMax(0)};
        if (frame.isInStudio()) {
            even_.sun.emplace(studio::sun()).light.intensity *= plate->exposure();
        }
        plate_ = std::move(plate);
    } else if (frame.isInStudio()) {
        even_ = {Vec3::Constant(studio::floor), Vec3::Constant(studio::ceiling), studio::sun()};
    }
}

[[gnu::flatten, gnu::noinline]] Vec3 Sky::at(const Vec3& direction) const {
    if (panorama_) {
        return strength_ * panorama_->at(turn_.transpose() * direction);
    }
    if (plate_) {
        return plate_->at(direction);
    }
    const float height = (direction.y() + 1) / 2;
    return even_.floor + (even_.ceiling - even_.floor) * (height * height);
}

LightSample Sky::sample(const Vec2& random) const {
    const auto [own, patch] = panorama_->sample(random);
    return {turn_ * own, std::numeric_limits<float>::infinity(), patch->light * (strength_ / patch->density),
            patch->density};
}

Sky::Glimpse Sky::glimpse(const Vec3& direction) const {
    const Panorama::Patch& patch = panorama_->patchAt(turn_.transpose() * direction);
    return {strength_ * patch.light, patch.density};
}

Sky::Summary Sky::summary() const {
    if (!panorama_) {
        return even_;
    }
    const Panorama::Summary& own = panorama_->summary();
    return {
        strength_ * own.floor, strength_ * own.ceiling,
        PlacedLight{
            .direction = -(turn_ * own.toKey),
            .light = {.type = LightType::Sun, .colour = {own.key}, .intensity = strength_, .sunAngle = radians(15)}}};
}

} // namespace inbetween
