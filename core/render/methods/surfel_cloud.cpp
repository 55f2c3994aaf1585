#include "core/render/methods/surfel_cloud.h"

#include "core/base/parallel.h"
#include "core/evaluate/frame.h"
#include "core/render/methods/chips.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace inbetween {
namespace {

bool isBaked(const Material& material) {
    return !material.isGlass() || material.transmission < 0.5F;
}

/// A surfel before it is lit, with a point of the mesh that stands for it.
struct Seed {
    Hit hit;
    Vec3 centre;
    Vec3 face;
};

float finenessFor(const LitScene& scene, int count) {
    std::vector<float> worths(scene.shotMeshes.size());
    parallelFor(worths.size(), 1, [&](std::size_t shotMesh) {
        double sum = 0;
        forEachChip(scene, scene.shotMeshes[shotMesh], isBaked, 1, [&](const Chip& chip) {
            sum += chip.face().norm() / std::pow(remoteness(scene.camera(), chip.centre()), 2.0F);
        });
        worths[shotMesh] = static_cast<float>(sum);
    });
    const float wanted = std::sqrt(std::accumulate(worths.begin(), worths.end(), 0.0F) / static_cast<float>(count));
    // In half octaves, so that surfels stay where they are while the scene changes a little.
    return std::exp2(std::round(2 * std::log2(std::max(wanted, 4e-3F))) / 2);
}

/// Large triangles are cut up. Small ones are merged with those that share a cell of space and face the same way.
std::vector<Seed> seedsOf(const LitScene& scene, std::uint32_t shotMesh, float fineness) {
    std::vector<Seed> seeds;
    std::map<std::array<float, 5>, std::size_t> cells;
    forEachChip(scene, scene.shotMeshes[shotMesh], isBaked, 2.4F * fineness, [&](const Chip& chip) {
        const Seed seed{{shotMesh, chip.triangle, (chip.weights[0] + chip.weights[1] + chip.weights[2]) / 3, 0},
                        chip.centre(),
                        chip.face()};
        const float side = fineness * remoteness(scene.camera(), seed.centre);
        const float area = seed.face.norm();
        std::size_t place = seeds.size();
        if (area < side * side / 4) {
            int axis = 0;
            seed.face.cwiseAbs().maxCoeff(&axis);
            const float cell = std::exp2(std::round(std::log2(side)));
            const Eigen::Array3f at = (seed.centre.array() / cell + 0.37F).floor();
            place = cells
                        .try_emplace({at.x(), at.y(), at.z(), cell,
                                      std::copysign(static_cast<float>(axis + 1), seed.face[axis])},
                                     place)
                        .first->second;
        }
        if (place == seeds.size()) {
            seeds.push_back(seed);
        } else {
            Seed& merged = seeds[place];
            merged.centre += area / (area + merged.face.norm()) * (seed.centre - merged.centre);
            merged.face += seed.face;
        }
    });
    return seeds;
}

/// Whether a side of a surface faces the inside of a solid that the camera is not in. It is then never seen.
bool isEnclosed(const LitScene& scene, std::uint32_t shotMesh, const SurfacePoint& point) {
    if (!point.inside ||
        worldBounds(scene.shotMeshes[shotMesh].object()).contains(scene.camera().world.translation())) {
        return false;
    }
    const Mat3 axes = axesAround(point.faceNormal);
    return std::ranges::all_of(std::array{0.0F, 0.33F, 0.67F}, [&](float turn) {
        RaySegment probe{point.leaving(axes * sampleCosine({0.5F, turn}))};
        std::optional<Hit> hit = scene.rays->intersect(probe);
        // Others may poke into it, as a floor does.
        for (int other = 0; hit && hit->shotMesh != shotMesh && other < 4; ++other) {
            probe.from = std::nextafter(hit->distance, probe.to);
            hit = scene.rays->intersect(probe);
        }
        return hit && hit->shotMesh == shotMesh;
    });
}

Vec3 directLightAt(const LitScene& scene, const SurfacePoint& point, std::uint32_t stream) {
    constexpr int samples = 8;
    Vec3 sum = Vec3::Zero();
    for (int sample = 0; sample < samples; ++sample) {
        Sampler sampler(0, stream, sample);
        scene.sampleLights(point, 0, sampler, [&](const LightSample& light) {
            if (const float cosine = light.direction.dot(point.faceNormal); cosine > 0) {
                sum += cosine * light.light.cwiseProduct(scene.transmittance(point, light, 0));
            }
        });
    }
    return sum.allFinite() ? Vec3(sum / (samples * pi)) : Vec3::Zero();
}

std::vector<Surfel> surfelsOf(const LitScene& scene, float fineness, const Progress& progress) {
    std::vector<std::vector<Seed>> ofProps(scene.shotMeshes.size());
    parallelFor(ofProps.size(), 1,
                [&](std::size_t shotMesh) { ofProps[shotMesh] = seedsOf(scene, shotMesh, fineness); });
    std::vector<Seed> seeds;
    std::ranges::for_each(ofProps,
                          [&](const std::vector<Seed>& own) { seeds.insert(seeds.end(), own.begin(), own.end()); });
    std::vector<Surfel> surfels(2 * seeds.size());
    parallelFor(surfels.size(), 64, [&](std::size_t index) {
        const auto& [hit, centre, face] = seeds[index / 2];
        const Vec3 normal = (index % 2 == 0 ? 1 : -1) * face.normalized();
        const SurfacePoint point = scene.surfaces->at(hit, {{centre, -normal}}, std::sqrt(face.norm()));
        if (!progress.cancelled() && !isEnclosed(scene, hit.shotMesh, point)) {
            surfels[index] = {centre, normal, face.norm() * point.opacity, point.finish.colour,
                              directLightAt(scene, point, hit.primitive)};
        }
    });
    progress.throwIfCancelled();
    std::erase_if(surfels, [](const Surfel& surfel) { return !std::isnormal(surfel.area); });
    return surfels;
}

} // namespace

SurfelCloud::SurfelCloud(const LitScene& scene, int count, const Progress& progress)
    : scene_(&scene), fineness_(finenessFor(scene, count)), tree_(surfelsOf(scene, fineness_, progress)) {
    constexpr int mostBounces = 6;
    const bool hasEvenSky = !scene.sky.isSampled() && !scene.sky.at(Vec3::UnitY()).isZero(0);
    for (int bounce = 0; bounce < std::min(scene.output().bounces, mostBounces); ++bounce) {
        tree_.relight([&](const Surfel& surfel) -> Vec3 {
            return (bounce > 0 || hasEvenSky) && !progress.cancelled() ? lightAt(surfel.position, surfel.normal)
                                                                       : Vec3::Zero();
        });
        progress.throwIfCancelled();
    }
}

Vec3 SurfelCloud::lightAt(const Vec3& place, const Vec3& normal) const {
    // Surfels follow a surface only roughly, so the place is lifted off its own, and eased out of any crease.
    constexpr int feelers = 8;
    const float side = fineness_ * remoteness(scene_->camera(), place);
    const Mat3 axes = axesAround(normal);
    Vec3 shift = Vec3::Zero();
    float room = side;
    for (int feeler = 0; feeler < feelers; ++feeler) {
        const Vec3 way = sampleCosine({0.8F, (static_cast<float>(feeler) + 0.5F) / feelers});
        if (const std::optional<Hit> hit =
                scene_->rays->intersect({{place + 0.01F * side * normal, axes * way}, 0, 0, side})) {
            shift.head<2>() -= (side - hit->distance) * 2 / feelers * way.head<2>();
            room = std::min(room, hit->distance);
        }
    }
    shift.z() = 0.1F * std::max(room, shift.norm());
    return tree_.gather(place + axes * shift, normal, scene_->sky);
}

} // namespace inbetween
