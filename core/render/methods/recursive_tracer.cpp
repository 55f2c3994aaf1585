#include "core/render/methods/recursive_tracer.h"

#include "core/render/methods/bounce_map.h"
#include "core/render/methods/toon.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

constexpr float leastWeight = 0.01F;

/// A ray of the tree, and how much it counts.
struct Branch {
    CameraRay cameraRay;
    Vec3 weight = Vec3::Ones();
    int depth = 0;
    bool isSure = true; ///< No chance was taken on the way to it.
};

/// How a surface shares its light between the one that it scatters, a mirror's ray and a bent one.
struct Shares {
    [[gnu::flatten]] Shares(const SurfacePoint& point, const Vec3& direction, bool isToon) : matt(point.finish.colour) {
        const MaterialSample& finish = point.finish;
        const Material& material = *finish.material;
        if (!material.isPhysical() || (isToon && finish.transmission == 0)) {
            return;
        }
        const float cosine = -direction.dot(point.normal);
        const float glass = finish.solidGlass();
        ratio = point.inside && glass > 0 ? 1 / material.index : material.index;
        const float reflected = dielectricReflectance(cosine, ratio);
        const float gloss = (1 - finish.metallic - glass) * material.specular * reflected;
        const float coat = material.coat * dielectricReflectance(cosine, 1.5F);
        const Vec3 shine = finish.metallic * (finish.colour + schlickWeight(cosine) * (Vec3::Ones() - finish.colour)) +
                           Vec3::Constant(gloss + glass * reflected);
        // A rough surface's reflection is too blurred for one ray, so it counts as scattered.
        const float sharpness = fadeOut(2.5F * finish.roughness - 0.25F);
        mirror = (1 - coat) * sharpness * shine + Vec3::Constant(coat);
        bent = (1 - coat) * glass * (1 - reflected) * finish.colour.cwiseSqrt();
        matt *= (1 - finish.metallic) * (1 - finish.transmission) * (1 - material.specular * reflected);
        matt = (1 - coat) * (matt + (1 - sharpness) * shine);
    }

    Vec3 matt;
    Vec3 mirror = Vec3::Zero();
    Vec3 bent = Vec3::Zero();
    float ratio = 1;
};

/// Calls `visit(branch, intersection, matt)` on each ray of the tree, nearest first. A ray that escapes meets nothing.
/// A branch that weighs less than `sureWeight` is followed by chance, and then counts for that much.
template <class Visit>
void followBranches(const LitScene& scene, Branch branch, const std::optional<Hit>& hit, float sureWeight,
                    Sampler& sampler, Visit& visit) {
    constexpr int mostDepth = 10;
    const std::optional<Intersection> met = scene.meet(branch.cameraRay, hit, branch.weight, sampler);
    RaySegment& probe = branch.cameraRay.probe;
    if (!met) {
        visit(branch, met, Vec3::Zero());
        return;
    }
    const SurfacePoint& point = met->point;
    const Vec3 direction = probe.ray.direction;
    const Shares shares(point, direction, scene.isToon(point));
    probe.to = met->hit.distance;
    visit(branch, met, shares.matt);
    const Vec3 arriving = branch.weight * (scene.fog.clearness(probe) * scene.media.clearness(probe));
    const auto follow = [&](const Vec3& share, const Vec3& way) {
        const Vec3 weight = arriving.cwiseProduct(share);
        const float chance = std::min(weight.maxCoeff() / sureWeight, 1.0F);
        if (weight.maxCoeff() > leastWeight && branch.depth < mostDepth && (chance == 1 || sampler.number() < chance)) {
            Branch next{branch.cameraRay, weight / chance, branch.depth + 1, branch.isSure && chance == 1};
            next.cameraRay.probe = {point.leaving(way.normalized()), probe.time};
            next.cameraRay.width += next.cameraRay.spread * met->hit.distance;
            followBranches(scene, next, scene.rays->intersect(next.cameraRay.probe), sureWeight, sampler, visit);
        }
    };
    const float cosine = -direction.dot(point.normal);
    const float beyond = std::sqrt(std::max(1 - (1 - cosine * cosine) / (shares.ratio * shares.ratio), 0.0F));
    follow(shares.bent, direction / shares.ratio + (cosine / shares.ratio - beyond) * point.normal);
    follow(shares.mirror, direction + 2 * cosine * point.normal);
}

/// Light that is scattered once, and a share of the sky's for the rest.
Vec3 smokeLight(const LitScene& scene, const RaySegment& probe, const Media::Passage& passage, Sampler& sampler) {
    if (!passage.scatteredAt) {
        return Vec3::Zero();
    }
    const Vec3 around = (scene.skySummary.floor + scene.skySummary.ceiling) / (scene.sky.isSampled() ? 8 : 3);
    return passage.albedo.cwiseProduct(around +
                                       scene.lightOnSmoke(probe.ray.at(*passage.scatteredAt), probe.time, sampler));
}

} // namespace

Vec3 RecursiveTracer::ambientAt(const Vec3& normal) const {
    const Sky::Summary& sky = scene_->skySummary;
    return sky.floor + (sky.ceiling - sky.floor) * (1 + normal.y()) / 2;
}

[[gnu::flatten, gnu::noinline]] Vec3 RecursiveTracer::shade(const SurfacePoint& point, const CameraRay& cameraRay,
                                                            const Vec3& matt, Sampler& sampler) const {
    constexpr float leastRoughness = 0.15F;
    const float time = cameraRay.probe.time;
    const bool isMatt = !matt.isZero(0);
    if (scene_->isToon(point)) {
        return point.emitted + (isMatt ? toonLight(*scene_, point, matt, time, sampler) : Vec3::Zero());
    }
    const Mat3 axes = axesAround(point.normal);
    std::optional<Bsdf> bsdf;
    Vec3 sum = point.emitted;
    if (isMatt) {
        sum += matt.cwiseProduct(bounced_ ? bounced_->at(cameraRay.pixel, point) : ambientAt(point.normal));
    }
    // Mirror rays already find emissive surfaces and the sky, so only lamps need a highlight.
    const auto add = [&](const std::optional<LightSample>& light, bool isLamp) {
        const Vec3 local = light ? Vec3(axes.transpose() * light->direction) : Vec3::Zero();
        if (!(local.z() > 0) || !(light->direction.dot(point.faceNormal) > 0)) {
            return;
        }
        if (isLamp && !bsdf) {
            bsdf.emplace(point.finish, axes.transpose() * -cameraRay.probe.ray.direction, point.inside, leastRoughness);
        }
        const Vec3 value =
            light->light.cwiseProduct(isLamp ? bsdf->evaluate(local).value : Vec3(matt * (local.z() / pi)));
        // Away from its highlight, polish sends next to nothing, which is not worth a shadow ray.
        if (isMatt ? !value.isZero(0) : value.maxCoeff() > 1e-3F * light->light.maxCoeff()) {
            sum += value.cwiseProduct(scene_->transmittance(point, *light, time));
        }
    };
    if (!bounced_) {
        for (std::size_t lamp = 0; lamp < scene_->lamps.size(); ++lamp) {
            add(scene_->lamps.fromMiddle(lamp, point.position, time), true);
        }
    } else if (!scene_->lamps.empty()) {
        add(scene_->lamps.sample(point.position, time, sampler.pair()), true);
    }
    if (!isMatt) {
        return sum;
    }
    if (!scene_->glows->empty()) {
        add(scene_->glows->sample(point, time, sampler.pair()), false);
    }
    if (scene_->media.glows()) {
        add(scene_->media.sampleGlow(point.position, sampler.pair()), false);
    }
    if (scene_->sky.isSampled()) {
        add(bounced_ ? scene_->sky.sample(sampler.pair()) : scene_->sunOfPanorama(), false);
    }
    return sum;
}

PathSample RecursiveTracer::trace(const CameraRay& cameraRay, const std::optional<Hit>& hit, Sampler& sampler) const {
    PathSample path;
    auto visit = [&](const Branch& branch, const std::optional<Intersection>& met, const Vec3& matt) {
        const RaySegment& probe = branch.cameraRay.probe;
        const float clear = scene_->fog.clearness(probe);
        Vec3 light = met ? shade(met->point, branch.cameraRay, matt, sampler) : scene_->sky.at(probe.ray.direction);
        if (!met && branch.depth == 0 && scene_->output().transparent) {
            path.opacity = 1 - clear * branch.weight.cwiseMin(1).mean();
            light.setZero();
        }
        if (branch.isSure) { // A denoiser would take grain in the albedo for a texture.
            path.albedo += clear * branch.weight.cwiseProduct(met ? Vec3(matt + met->point.emitted) : light);
        }
        if (scene_->media.isThere()) {
            const Media::Passage passage = scene_->media.pass(probe, sampler.pair());
            light = passage.clearness * light + passage.glow + smokeLight(*scene_, probe, passage, sampler);
            path.opacity = 1 - passage.clearness * (1 - path.opacity);
        }
        if (clear < 1) {
            const Vec3 around = (scene_->skySummary.floor + scene_->skySummary.ceiling) / 2;
            light =
                clear * light + scene_->haze(probe, sampler) + (1 - clear) * scene_->fog.colour().cwiseProduct(around);
        }
        path.light += branch.weight.cwiseProduct(light);
        if (met && branch.depth == 0) {
            path.normal = met->point.normal;
            path.distance = met->hit.distance;
        }
    };
    // The more samples there are, the fewer of them a faint reflection needs.
    const float sureWeight = std::min(0.007F * static_cast<float>(scene_->output().samples), 0.25F);
    followBranches(*scene_, {cameraRay}, hit, sureWeight, sampler, visit);
    path.albedo = path.albedo.cwiseMin(1);
    return path;
}

void forEachSeen(const LitScene& scene, const CameraRay& cameraRay,
                 const std::function<void(const SurfacePoint&)>& visit) {
    Sampler sampler(0, static_cast<std::uint32_t>(cameraRay.pixel.dot(Vec2(1, 4099))), 0);
    // A faint reflection makes do with the light of the surfaces that are seen beside it.
    auto onMatt = [&](const Branch& branch, const std::optional<Intersection>& met, const Vec3& matt) {
        if (matt.maxCoeff() > 1e-3F && branch.weight.maxCoeff() > 0.1F) {
            visit(met->point);
        }
    };
    followBranches(scene, {cameraRay}, scene.rays->intersect(cameraRay.probe), 0.1F, sampler, onMatt);
}

} // namespace inbetween
