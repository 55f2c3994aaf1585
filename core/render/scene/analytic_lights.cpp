#include "core/render/scene/analytic_lights.h"

#include "core/render/shading/sampling.h"

#include <algorithm>
#include <map>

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
        const float reach = std::max(-way.dot(direction), 0.0F) / (distance * distance);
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

LightSample AnalyticLights::Lamp::sample(const Vec3& at, const Vec2& random) const {
    Vec3 way = light.isSun() ? Vec3(-direction) : Vec3(position - at);
    if (light.isArea()) {
        way +=
            (random.x() - 0.5F) * light.width * across + (random.y() - 0.5F) * light.height * direction.cross(across);
    }
    const float distance = light.isSun() ? std::numeric_limits<float>::infinity() : way.norm();
    way.normalize();
    return from(at, light.isArea() ? way : Vec3(axesAround(way) * sampleCone(random, openingAt(distance))), distance);
}

AnalyticLights::AnalyticLights(std::span<const std::vector<PlacedLight>> moments) {
    std::map<ObjectId, std::vector<Lamp>> byId;
    for (std::size_t moment = 0; moment < moments.size(); ++moment) {
        for (const PlacedLight& placed : moments[moment]) {
            PlacedLight dark = placed;
            dark.light.intensity = 0;
            byId.try_emplace(placed.id, moments.size(), Lamp(dark)).first->second[moment] = Lamp(placed);
        }
    }
    std::vector<Node> suns;
    std::vector<Node> others;
    for (auto& [id, own] : byId) {
        const Lamp& first = lamps_.emplace_back(own.front());
        const bool changes = std::ranges::any_of(own, [&](const Lamp& later) {
            return later.position != first.position || later.direction != first.direction ||
                   later.across != first.across || later.power != first.power || later.cone != first.cone;
        });
        moving_.push_back(changes ? std::move(own) : std::vector<Lamp>());
        (first.light.isSun() ? suns : others).push_back(leafOf(lamps_.size() - 1));
    }
    cluster(0, others, suns);
}

[[gnu::noinline]] AnalyticLights::Lamp AnalyticLights::blended(std::span<const Lamp> moments, float time) {
    const Between between(time, moments.size());
    const auto blend = [&](auto member) {
        return between.blend([&](std::size_t own) -> const auto& { return moments[own].*member; });
    };
    Lamp lamp = moments[between.first];
    lamp.position = blend(&Lamp::position);
    lamp.direction = blend(&Lamp::direction).normalized();
    lamp.across = lamp.direction.cross(blend(&Lamp::across)).cross(lamp.direction).normalized();
    lamp.power = blend(&Lamp::power);
    lamp.cone = blend(&Lamp::cone);
    return lamp;
}

AnalyticLights::Node AnalyticLights::leafOf(std::uint32_t lamp) const {
    Node leaf{.lamp = lamp};
    for (const Lamp& own : moving_[lamp].empty() ? std::span(&lamps_[lamp], 1) : std::span(moving_[lamp])) {
        const Light& light = own.light;
        const Vec3 reach = Vec3::Constant(light.isArea() ? std::hypot(light.width, light.height) / 2 : light.radius);
        leaf.bounds.extend(own.position - reach).extend(own.position + reach);
        // A spot or a panel sends its light into only part of the sphere.
        const float panelShare = light.isArea() ? 0.25F : 1;
        leaf.power = std::max(leaf.power, own.power.sum() * (light.isSpot() ? (1 - own.cone[1]) / 2 : panelShare));
    }
    return leaf;
}

void AnalyticLights::cluster(std::uint32_t parent, std::span<Node> leaves, std::span<const Node> loose) {
    constexpr std::size_t mostLeaves = 6;
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    const auto whole = [](std::span<const Node> some) {
        Node node;
        for (const Node& leaf : some) {
            node.bounds.extend(leaf.bounds);
            node.power += leaf.power;
        }
        return node;
    };
    const std::array halves{leaves.first(leaves.size() / 2), leaves.subspan(leaves.size() / 2)};
    if (leaves.size() <= mostLeaves) {
        nodes_.insert(nodes_.end(), leaves.begin(), leaves.end());
    } else {
        int axis = 0;
        whole(leaves).bounds.sizes().maxCoeff(&axis);
        std::ranges::stable_sort(leaves, {}, [axis](const Node& leaf) { return leaf.bounds.center()[axis]; });
        std::ranges::transform(halves, std::back_inserter(nodes_), whole);
    }
    nodes_.insert(nodes_.end(), loose.begin(), loose.end());
    std::for_each(nodes_.begin() + first, nodes_.end(), [parent](Node& child) { child.parent = parent; });
    nodes_[parent].firstChild = first;
    nodes_[parent].children = nodes_.size() - first;
    for (std::uint32_t half = 0; leaves.size() > mostLeaves && half < halves.size(); ++half) {
        cluster(first + half, halves[half]);
    }
}

float AnalyticLights::promiseOf(const Node& node, const Vec3& at, float time) const {
    if (node.children == 0) {
        return withLamp(node.lamp, time, [&](const Lamp& lamp) { return lamp.promise(at); });
    }
    // Within a cluster's box, how near its nearest lamp is cannot be told.
    return node.power / (node.bounds.squaredExteriorDistance(at) + node.bounds.sizes().squaredNorm() / 16 + 1e-12F);
}

[[gnu::noinline]] float AnalyticLights::chanceOf(std::uint32_t node, const Vec3& at, float time) const {
    float chance = 1;
    for (; node != 0; node = nodes_[node].parent) {
        const Node& parent = nodes_[nodes_[node].parent];
        float total = 0;
        for (const Node& child : std::span(nodes_).subspan(parent.firstChild, parent.children)) {
            total += promiseOf(child, at, time);
        }
        chance *= promiseOf(nodes_[node], at, time) / total;
    }
    return chance;
}

[[gnu::flatten, gnu::noinline]] LightSample AnalyticLights::fromMiddle(std::size_t lamp, const Vec3& at,
                                                                       float time) const {
    return withLamp(lamp, time, [&](const Lamp& own) -> LightSample {
        constexpr float endless = std::numeric_limits<float>::infinity();
        const Vec3 way = own.light.isSun() ? Vec3(-own.direction) : Vec3(own.position - at);
        return {way.normalized(), own.light.isSun() ? endless : way.norm(), own.power * own.falloff(at), endless};
    });
}

std::optional<Vec3> AnalyticLights::placeOfOne(float random) const {
    const auto lamp = static_cast<std::size_t>(random * static_cast<float>(size()));
    return lamp < size() && !lamps_[lamp].light.isSun() ? std::optional(lamps_[lamp].position) : std::nullopt;
}

[[gnu::flatten, gnu::noinline]] std::optional<LightSample> AnalyticLights::sample(const Vec3& at, float time,
                                                                                  Vec2 random) const {
    const Node* chosen = nodes_.data();
    float chance = 1;
    while (chosen && chosen->children > 0) {
        // Weighted reservoir sampling, in one pass. The random number is rescaled after each choice, and used again.
        const std::span<const Node> children = std::span(nodes_).subspan(chosen->firstChild, chosen->children);
        chosen = nullptr;
        float total = 0;
        float promise = 0;
        for (const Node& child : children) {
            if (const float weight = children.size() == 1 ? 1 : promiseOf(child, at, time); weight > 0) {
                total += weight;
                const float share = weight / total;
                const bool takes = random.x() <= share;
                chosen = takes ? &child : chosen;
                promise = takes ? weight : promise;
                random.x() = takes ? random.x() / share : (random.x() - share) / (1 - share);
            }
        }
        chance *= promise / total;
    }
    if (!chosen) {
        return std::nullopt;
    }
    LightSample sample = withLamp(chosen->lamp, time, [&](const Lamp& lamp) { return lamp.sample(at, random); });
    if (!(sample.light.sum() > 0)) {
        return std::nullopt;
    }
    sample.light /= chance;
    sample.density *= chance;
    return sample;
}

[[gnu::flatten, gnu::noinline]] Vec3 AnalyticLights::alongWithin(const Node& parent, const RaySegment& probe,
                                                                 float density) const {
    const Vec3& at = probe.ray.origin;
    Vec3 sum = Vec3::Zero();
    for (std::uint32_t index = parent.firstChild; index < parent.firstChild + parent.children; ++index) {
        const Node& node = nodes_[index];
        if (node.children > 0) {
            const Eigen::Array3f one = (node.bounds.min() - at).array() / probe.ray.direction.array();
            const Eigen::Array3f other = (node.bounds.max() - at).array() / probe.ray.direction.array();
            const bool misses =
                std::max(one.min(other).maxCoeff(), 0.0F) > std::min(one.max(other).minCoeff(), probe.to);
            sum += misses ? Vec3::Zero() : alongWithin(node, probe, density);
            continue;
        }
        withLamp(node.lamp, probe.time, [&](const Lamp& lamp) {
            const std::optional<float> distance = lamp.distanceAlong(probe.ray);
            if (distance && *distance > probe.from && *distance <= probe.to && lamp.promise(at) > 0) {
                const LightSample met = lamp.from(at, probe.ray.direction, *distance);
                sum += met.light * met.density * misWeight(density, met.density * chanceOf(index, at, probe.time));
            }
        });
    }
    return sum;
}

Vec3 AnalyticLights::along(const RaySegment& probe, float density) const {
    return alongWithin(nodes_.front(), probe, density);
}

} // namespace inbetween
