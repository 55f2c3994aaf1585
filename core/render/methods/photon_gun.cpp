#include "core/render/methods/photon_gun.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inbetween {

PhotonGun::PhotonGun(const LitScene& scene) : scene_(&scene) {
    for (std::uint32_t shotMesh = 0; shotMesh < scene.shotMeshes.size(); ++shotMesh) {
        Target target{shotMesh};
        forEachChip(
            scene, scene.shotMeshes[shotMesh], [](const Material& material) { return material.focusesLight(); }, 1,
            [&](const Chip& chip) {
                const float worth = std::pow(remoteness(scene.camera(), chip.centre()), -2.0F);
                target.pieces.push_back({chip.triangle, chip.weights, worth});
                target.distribution.add(worth * chip.face().norm());
            });
        if (target.distribution.total() > 0) {
            total_ += std::sqrt(target.distribution.total());
            targets_.push_back(std::move(target));
        }
    }
}

PhotonMap PhotonGun::fire(const Eigen::Vector2i& size, int pass, std::uint32_t seed, const Progress& progress) const {
    struct Volley {
        const Target* target;
        int first;
        int count; ///< Of all the target's photons.
        std::vector<Photon> landed{};
    };
    constexpr int volleySize = 1024;
    const auto wanted = static_cast<float>(std::clamp(size.prod(), 1 << 11, 1 << 20));
    std::vector<Volley> volleys;
    for (const Target& target : targets_) {
        const int count = 1 + static_cast<int>(wanted * std::sqrt(target.distribution.total()) / total_);
        for (int first = 0; first < count; first += volleySize) {
            volleys.push_back({&target, first, count});
        }
    }
    parallelFor(volleys.size(), 1, [&](std::size_t index) {
        auto& [target, first, count, landed] = volleys[index];
        // The copies of one emitter share an id.
        const PlacedObject& object = scene_->shotMeshes[target->shotMesh].object();
        const auto stream = static_cast<std::uint32_t>(std::hash<ObjectId>()(object.id)) +
                            (&object == scene_->shot->frame().find(object.id) ? 0 : target->shotMesh << 16U);
        for (int photon = first; photon < std::min(first + volleySize, count) && !progress.cancelled(); ++photon) {
            fireAt(*target, 1 / static_cast<float>(count), Sampler(mixBits(~seed) + pass, stream, photon), landed);
        }
    });
    progress.throwIfCancelled();
    std::vector<Photon> photons;
    std::ranges::for_each(volleys, [&](const Volley& volley) {
        photons.insert(photons.end(), volley.landed.begin(), volley.landed.end());
    });
    return {std::move(photons), scene_->camera(), size.y(), pass};
}

void PhotonGun::fireAt(const Target& target, float share, Sampler sampler, std::vector<Photon>& landed) const {
    Vec2 random = sampler.pair();
    const Piece& piece = target.pieces[target.distribution.draw(random.x())];
    const Vec2 within = std::sqrt(random.x()) * Vec2(random.y(), 1 - random.y());
    const auto& [a, b, c] = piece.weights;
    const Hit hit{target.shotMesh, piece.triangle, a + within.x() * (b - a) + within.y() * (c - a), 0};
    const float time = scene_->shot->moments.size() > 1 ? sampler.number() : 0;
    const float area = share * target.distribution.total() / piece.worth;
    const auto seenFrom = [&](const Vec3& way) { return scene_->surfaces->at(hit, {{Vec3::Zero(), -way}, time}, 0); };
    const SurfacePoint start = seenFrom(Vec3::UnitY());
    scene_->sampleLights(start, time, sampler, [&](const LightSample& light) {
        const Vec3 power = area * start.opacity * std::abs(light.direction.dot(start.faceNormal)) *
                           light.light.cwiseProduct(scene_->transmittance(start, light, time));
        if (power.sum() > 0) {
            follow(seenFrom(light.direction), light.direction, power, time, sampler, landed);
        }
    });
}

void PhotonGun::follow(SurfacePoint point, Vec3 from, Vec3 power, float time, Sampler& sampler,
                       std::vector<Photon>& landed) const {
    constexpr int mostTurns = 24;
    for (int turn = 0; point.focuses; ++turn) {
        const Mat3 axes = axesAround(point.normal);
        const Bsdf bsdf(point.finish, axes.transpose() * from, point.inside);
        const float choice = sampler.number();
        const std::optional<Vec3> onward = turn < mostTurns ? bsdf.sample(sampler.pair(), choice) : std::nullopt;
        if (!onward) {
            return;
        }
        const auto [value, density] = bsdf.evaluate(*onward);
        RaySegment probe{point.leaving(Vec3(axes * *onward).normalized()), time};
        const float rise = probe.ray.direction.dot(point.faceNormal);
        if (!(density > 0) || !(onward->z() * rise > 0)) {
            return;
        }
        // A path sees smooth shading from its own side, and this makes a photon agree with it (Veach 1997, 5.3).
        const float smoothing =
            std::min(from.dot(point.normal) * rise / (from.dot(point.faceNormal) * onward->z()), 8.0F);
        // Paths carry radiance over the square of the index, so photons must too.
        const float index = point.finish.material->index;
        const float crossing = rise < 0 ? std::pow(index, point.inside ? 2.0F : -2.0F) : 1;
        power.array() *= value.array() * (smoothing * crossing / density);
        const std::optional<Intersection> met = scene_->meet({probe}, power, sampler);
        if (!met) {
            return;
        }
        probe.to = met->hit.distance;
        power *= scene_->fog.clearness(probe);
        point = met->point;
        from = -probe.ray.direction;
    }
    power /= std::max(from.dot(point.faceNormal), 0.01F);
    if (power.allFinite() && point.position.allFinite()) {
        landed.push_back({point.position, from, point.faceNormal, power});
    }
}

} // namespace inbetween
