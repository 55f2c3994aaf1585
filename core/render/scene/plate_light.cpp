#include "core/render/scene/plate_light.h"

#include "core/render/shading/sampling.h"

namespace inbetween {

PlateLight::PlateLight(PlacedCamera camera, std::shared_ptr<const Pyramid> pyramid)
    : camera_(std::move(camera)), pyramid_(std::move(pyramid)),
      halfAngle_(std::atan(camera_.plate.aspect * camera_.lens.halfHeightAt(1))) {
    constexpr float middleGrey = 0.18F;
    exposure_ =
        camera_.plate.light * std::clamp(luminance(pyramid_->at(Vec2::Constant(0.5F), 4)) / middleGrey, 0.02F, 1.15F);
}

[[gnu::noinline]] Vec3 PlateLight::at(const Vec3& direction) const {
    const Vec3 own = camera_.world.linear().transpose() * direction;
    if (camera_.lens.isPanorama()) {
        return camera_.plate.light * pyramid_->at(camera_.plate.uvOf(camera_.lens.placeOf(own)));
    }
    // Turning about the upright axis brings it within the view, and leaves the horizon where it is.
    const Vec3 ahead = camera_.forward() + camera_.world.linear().col(1) * (camera_.forward().y() < 0 ? 0.05F : -0.05F);
    const float aside =
        std::remainder(std::atan2(direction.x(), direction.z()) - std::atan2(ahead.x(), ahead.z()), 2 * pi);
    const float folded = std::abs(std::remainder(aside + halfAngle_, 4 * halfAngle_)) - halfAngle_;
    const auto uvOf = [this](const Vec3& way) -> Vec2 {
        return camera_.plate.uvOf(camera_.lens.placeOf({way.x(), way.y(), std::min(way.z(), -0.05F)}));
    };
    const Vec2 seen = uvOf(own);
    const float beyond = own.z() < 0 ? std::min((seen - seen.cwiseMax(0).cwiseMin(1)).norm(), 1.0F) : 1;
    if (beyond == 0) {
        return camera_.plate.light * pyramid_->at(seen);
    }
    const Vec2 mirrored =
        uvOf(camera_.world.linear().transpose() * (Eigen::AngleAxisf(folded - aside, Vec3::UnitY()) * direction));
    const float offEnd = std::min(std::abs(mirrored.y() - std::clamp(mirrored.y(), 0.0F, 1.0F)), 1.0F);
    return camera_.plate.light * pyramid_->at(mirrored, 0.04F * beyond + 0.15F * offEnd) +
           Vec3::Constant(exposure_ * overhead_ * std::min(3 * beyond, 1.0F) * std::max(direction.y(), 0.0F));
}

Vec3 PlateLight::meanOfHalf(bool upper) const {
    constexpr std::uint32_t count = 64;
    Vec3 sum = Vec3::Zero();
    for (std::uint32_t index = 0; index < count; ++index) {
        const Vec3 way = sampleCosine(Sampler(0, 0, index).pair());
        sum += at({way.x(), upper ? way.z() : -way.z(), way.y()});
    }
    return sum / count;
}

} // namespace inbetween
