#include "core/render/scene/fog.h"

#include "core/render/shading/sampling.h"

#include <algorithm>
#include <cmath>

namespace inbetween {

Fog::Stretch Fog::within(const RaySegment& probe) const {
    const float rise = probe.ray.direction.y();
    const float headroom = top_ - probe.ray.origin.y();
    Stretch stretch{probe.from, probe.to};
    if (rise > 0) {
        stretch.to = std::min(stretch.to, headroom / rise);
    } else if (headroom < 0) {
        stretch.from = std::max(stretch.from, -headroom / std::abs(rise));
    }
    // Beyond this, next to nothing comes through.
    return stretch.to > stretch.from ? Stretch{stretch.from, std::min(stretch.to, stretch.from + 30 / density_)}
                                     : Stretch{0, 0};
}

float Fog::clearness(const RaySegment& probe) const {
    if (!isThere()) {
        return 1;
    }
    const auto [from, to] = within(probe);
    return std::exp(density_ * (from - to));
}

std::optional<float> Fog::sampleDistance(const RaySegment& probe, float random) const {
    const auto [from, to] = within(probe);
    const float distance = from - std::log1p(-random) / density_;
    return distance < to ? std::optional(distance) : std::nullopt;
}

std::optional<Fog::Spot> Fog::sampleSpot(const RaySegment& probe, const std::optional<Vec3>& lamp, float random) const {
    const auto [from, to] = within(probe);
    const float scattered = -std::expm1(density_ * (from - to));
    if (!(scattered > 0)) {
        return std::nullopt;
    }
    const auto byDepth = [&, start = from](float share) { return start - std::log1p(-share * scattered) / density_; };
    if (!lamp) {
        return Spot{byDepth(random), scattered};
    }
    const float nearest = (*lamp - probe.ray.origin).dot(probe.ray.direction);
    const float gap = std::max((probe.ray.at(nearest) - *lamp).norm(), 1e-4F);
    const float first = std::atan((from - nearest) / gap);
    const float sweep = std::atan((to - nearest) / gap) - first;
    const float distance = std::clamp(
        random < 0.5F ? byDepth(2 * random) : nearest + gap * std::tan(first + (2 * random - 1) * sweep), from, to);
    const float chance = density_ * std::exp(density_ * (from - distance));
    const float byAngle = gap / (sweep * (gap * gap + (distance - nearest) * (distance - nearest)));
    return Spot{distance, 2 * chance / (chance / scattered + byAngle)};
}

float Fog::phase(float cosine) const {
    const float base = 1 + forward_ * forward_ - 2 * forward_ * cosine;
    return (1 - forward_ * forward_) / (4 * pi * base * std::sqrt(base));
}

Vec3 Fog::sampleTurn(const Vec3& direction, const Vec2& random) const {
    const float root = (1 - forward_ * forward_) / (1 - forward_ + 2 * forward_ * random.x());
    const float cosine =
        forward_ < 1e-3F ? 2 * random.x() - 1 : (1 + forward_ * forward_ - root * root) / (2 * forward_);
    return axesAround(direction) * sampleCone({std::clamp((1 - cosine) / 2, 0.0F, 1.0F), random.y()}, 2);
}

} // namespace inbetween
