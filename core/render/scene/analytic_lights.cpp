#include "core/render/scene/analytic_lights.h"

#include "core/render/shading/sampling.h"

#include <algorithm>
#include <numeric>

namespace inbetween {

AnalyticLights::Lamp::Lamp(const PlacedLight& placed)
    : PlacedLight(placed), power(light.colour.rgb * light.intensity), cone(light.innerCosine(), light.outerCosine()),
      sunSine(std::sin(light.sunAngle / 2)) {}

float AnalyticLights::Lamp::falloff(const Vec3& at) const {
    if (light.isSun()) {
        return 1;
    }
    const Vec3 away = at - position;
    if (light.isArea()) {
        return std::max(away.normalized().dot(direction), 0.0F) / (away.squaredNorm() + light.area());
    }
    const float within =
        light.isSpot()
            ? std::clamp((away.normalized().dot(direction) - cone[1]) / std::max(cone[0] - cone[1], 1e-4F), 0.0F, 1.0F)
            : 1;
    return within * within / std::max({away.squaredNorm(), light.radius * light.radius, 1e-12F});
}

float AnalyticLights::Lamp::openingAt(float distance) const {
    const float sine = light.isSun() ? sunSine : std::min(light.radius / distance, 1.0F);
    return sine < 1e-3F ? 0 : sine * sine / (1 + std::sqrt(1 - sine * sine));
}

LightSample AnalyticLights::Lamp::from(const Vec3& at, const Vec3& way, float distance) const {
    if (light.isArea()) {
        const float reach = std::abs(way.dot(direction)) / (distance * distance);
        return {way, distance, power * reach, 1 / (reach * light.area())};
    }
    return {way, distance, power * falloff(at), 1 / (2 * pi * openingAt(distance))};
}

std::optional<float> AnalyticLights::Lamp::distanceAlong(const Ray& ray) const {
    const Vec3 toMiddle = light.isSun() ? Vec3(-direction) : Vec3(position - ray.origin);
    if (light.isArea()) {
        const float distance = toMiddle.dot(direction) / ray.direction.dot(direction);
        const Vec3 offset = distance * ray.direction - toMiddle;
        const bool meets = distance > 0 && std::abs(offset.dot(across)) <= light.width / 2 &&
                           std::abs(offset.dot(direction.cross(across))) <= light.height / 2;
        return meets ? std::optional(distance) : std::nullopt;
    }
    const float distance = toMiddle.norm();
    if ((toMiddle / distance - ray.direction).squaredNorm() < 2 * openingAt(distance)) {
        return light.isSun() ? std::numeric_limits<float>::infinity() : distance;
    }
    return std::nullopt;
}

AnalyticLights::AnalyticLights(std::span<const PlacedLight> lights) : lamps_(lights.begin(), lights.end()) {}

LightSample AnalyticLights::fromMiddle(std::size_t lamp, const Vec3& at) const {
    constexpr float endless = std::numeric_limits<float>::infinity();
    const Lamp& own = lamps_[lamp];
    const Vec3 way = own.light.isSun() ? Vec3(-own.direction) : Vec3(own.position - at);
    return {way.normalized(), own.light.isSun() ? endless : way.norm(), own.power * own.falloff(at), endless};
}

std::optional<Vec3> AnalyticLights::placeOfOne(float random) const {
    const auto lamp = static_cast<std::size_t>(random * static_cast<float>(size()));
    return lamp < size() && !lamps_[lamp].light.isSun() ? std::optional(lamps_[lamp].position) : std::nullopt;
}

std::optional<LightSample> AnalyticLights::sample(const Vec3& at, Vec2 random) const {
    // Weighted reservoir sampling, in one pass. The random number is rescaled after each choice, and used again.
    const Lamp* chosen = nullptr;
    float total = 0;
    for (const Lamp& lamp : lamps_) {
        if (const float weight = lamp.promise(at); weight > 0) {
            total += weight;
            const float share = weight / total;
            chosen = random.x() <= share ? &lamp : chosen;
            random.x() = chosen == &lamp ? random.x() / share : (random.x() - share) / (1 - share);
        }
    }
    if (!chosen) {
        return std::nullopt;
    }
    const Light& light = chosen->light;
    Vec3 way = light.isSun() ? Vec3(-chosen->direction) : Vec3(chosen->position - at);
    if (light.isArea()) {
        way += (random.x() - 0.5F) * light.width * chosen->across +
               (random.y() - 0.5F) * light.height * chosen->direction.cross(chosen->across);
    }
    const float distance = light.isSun() ? std::numeric_limits<float>::infinity() : way.norm();
    way.normalize();
    LightSample sample = chosen->from(
        at, light.isArea() ? way : Vec3(axesAround(way) * sampleCone(random, chosen->openingAt(distance))), distance);
    const float chance = chosen->promise(at) / total;
    sample.light /= chance;
    sample.density *= chance;
    return sample;
}

Vec3 AnalyticLights::along(const RaySegment& probe, float density) const {
    const Vec3& at = probe.ray.origin;
    Vec3 sum = Vec3::Zero();
    for (const Lamp& lamp : lamps_) {
        const std::optional<float> distance = lamp.distanceAlong(probe.ray);
        if (distance && *distance > probe.from && *distance <= probe.to && lamp.promise(at) > 0) {
            const float total = std::accumulate(lamps_.begin(), lamps_.end(), 0.0F,
                                                [&](float sofar, const Lamp& own) { return sofar + own.promise(at); });
            const LightSample met = lamp.from(at, probe.ray.direction, *distance);
            sum += met.light * met.density * misWeight(density, met.density * lamp.promise(at) / total);
        }
    }
    return sum;
}

} // namespace inbetween
