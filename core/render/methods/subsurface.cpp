#include "core/render/methods/subsurface.h"

#include "core/math/hashed_random.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// The share of light that each scattering must keep, for a slab to reflect `colour`: van de Hulst's relation, as
/// Kulla and Conty (2017) invert it.
Eigen::Array3f singleAlbedo(const Eigen::Array3f& colour) {
    const Eigen::Array3f root =
        4.09712F + 4.20863F * colour - (9.59217F + (41.6808F + 17.7126F * colour) * colour).sqrt();
    return (1 - root.square()).max(0);
}

std::optional<Hit> nextOn(const LitScene& scene, std::uint32_t shotMesh, RaySegment probe) {
    std::optional<Hit> hit = scene.rays->intersect(probe);
    for (int layer = 0; hit && hit->shotMesh != shotMesh && layer < mostLayers; ++layer) {
        // Only by the least step, since the mesh's own face may lie on the other's, as on a table.
        probe.from = std::nextafter(hit->distance, probe.to);
        hit = scene.rays->intersect(probe);
    }
    return hit && hit->shotMesh == shotMesh ? hit : std::nullopt;
}

SurfacePoint whitened(SurfacePoint point) {
    static const Material white{.colour = Colour::grey(1), .model = MaterialModel::Lambert};
    point.finish = MaterialSample(white);
    point.emitted.setZero();
    point.focuses = false;
    return point;
}

} // namespace

[[gnu::noinline]] std::optional<Surfacing> walkUnder(const LitScene& scene, const SurfacePoint& entry,
                                                     std::uint32_t shotMesh, float time, Sampler& sampler) {
    constexpr int mostSteps = 256;
    const Material& material = *entry.finish.material;
    const Eigen::Array3f rate = (material.scatterDepth * material.scatterTint.rgb.array()).max(1e-6F).inverse();
    const Eigen::Array3f albedo = singleAlbedo(entry.finish.colour.array());
    const Vec2 random = sampler.pair();
    HashedRandom chance(static_cast<std::uint32_t>(random.y() * 0x1p24F),
                        static_cast<std::uint32_t>(random.x() * 0x1p24F));

    // One colour sets the steps. Each is weighed by the balance heuristic, with its odds of having given the same walk.
    const int leader = static_cast<int>(3 * random.x());
    Eigen::Array3f odds = Eigen::Array3f::Ones();
    Eigen::Array3f kept = Eigen::Array3f::Ones();
    Ray ray = entry.leaving(axesAround(-entry.faceNormal) * sampleCosine(sampler.pair()));
    for (int step = 0; step < mostSteps; ++step) {
        const float stride = -std::log1p(-chance.share()) / rate[leader];
        const std::optional<Hit> hit = nextOn(scene, shotMesh, {ray, time, 0, stride});
        odds *= ((hit ? hit->distance : stride) * -rate).exp() * (hit ? Eigen::Array3f::Ones() : rate);
        odds /= odds.mean();
        if (hit) {
            return Surfacing{whitened(scene.surfaces->at(*hit, {{ray.at(hit->distance), -ray.direction}, time}, 0)),
                             kept * odds};
        }
        kept *= albedo;
        if (const float survival = 2 * (kept * odds).maxCoeff(); survival < 1) {
            if (chance.share() >= survival) {
                return std::nullopt;
            }
            kept /= survival;
        }
        ray = {ray.at(stride), sampleCone({chance.share(), chance.share()}, 2)};
    }
    // So that none is lost, light that has gone this deep comes out where it went in. From here, diffusion says how
    // much of it would be absorbed on the way.
    const Eigen::Array3f onTheWay = (-(2 * mostSteps * (1 - albedo)).sqrt()).exp();
    return Surfacing{whitened(entry), kept * odds * onTheWay};
}

} // namespace inbetween
