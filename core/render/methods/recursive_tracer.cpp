#include "core/render/methods/recursive_tracer.h"

#include "core/render/methods/bounce_map.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// A ray of the tree, and how much it counts.
struct Branch {
    CameraRay cameraRay;
    Vec3 weight = Vec3::Ones();
    int depth = 0;
};

/// How a surface shares its light between the one that it scatters, a mirror's ray and a bent one.
struct Shares {
    Shares(const SurfacePoint& point, const Vec3& direction, bool isToon) : matt(point.finish.colour) {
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
template <class Visit>
void followBranches(const LitScene& scene, Branch branch, Sampler& sampler, Visit& visit) {
    constexpr int mostDepth = 10;
    constexpr float leastWeight = 0.01F;
    const std::optional<Intersection> met = scene.meet(branch.cameraRay, branch.weight, sampler);
    RaySegment& probe = branch.cameraRay.probe;
    if (!met) {
        visit(branch, met, Vec3::Zero());
        return;
    }
    const SurfacePoint& point = met->point;
    const Vec3 direction = probe.ray.direction;
    const Shares shares(point, direction, scene.output().isToon());
    probe.to = met->distance;
    visit(branch, met, shares.matt);
    const Vec3 arriving = branch.weight * scene.fog.clearness(probe);
    const auto follow = [&](const Vec3& share, const Vec3& way) {
        Branch next{branch.cameraRay, arriving.cwiseProduct(share), branch.depth + 1};
        if (next.weight.maxCoeff() > leastWeight && next.depth <= mostDepth) {
            next.cameraRay.probe = {point.leaving(way.normalized()), probe.time};
            next.cameraRay.width += next.cameraRay.spread * met->distance;
            followBranches(scene, next, sampler, visit);
        }
    };
    const float cosine = -direction.dot(point.normal);
    const float beyond = std::sqrt(std::max(1 - (1 - cosine * cosine) / (shares.ratio * shares.ratio), 0.0F));
    follow(shares.bent, direction / shares.ratio + (cosine / shares.ratio - beyond) * point.normal);
    follow(shares.mirror, direction + 2 * cosine * point.normal);
}

} // namespace

RecursiveTracer::RecursiveTracer(const LitScene& scene, const BounceMap* bounced)
    : scene_(&scene), bounced_(bounced), sky_(scene.sky.summary()) {}

Vec3 RecursiveTracer::ambientAt(const Vec3& normal) const {
    return sky_.floor + (sky_.ceiling - sky_.floor) * (scene_->output().isToon() ? 0.5F : (1 + normal.y()) / 2);
}

Vec3 RecursiveTracer::shade(const SurfacePoint& point, const CameraRay& cameraRay, const Vec3& matt,
                            Sampler& sampler) const {
    constexpr float leastRoughness = 0.15F;
    const Output& output = scene_->output();
    const float time = cameraRay.probe.time;
    const Mat3 axes = axesAround(point.normal);
    const Bsdf bsdf(point.finish, axes.transpose() * -cameraRay.probe.ray.direction, point.inside, leastRoughness);
    Vec3 sum =
        point.emitted + matt.cwiseProduct(bounced_ ? bounced_->at(cameraRay.pixel, point) : ambientAt(point.normal));
    // Mirror rays already find emissive surfaces and the sky, so only lamps need a highlight.
    const auto add = [&](const std::optional<LightSample>& light, bool isLamp) {
        const Vec3 local = light ? Vec3(axes.transpose() * light->direction) : Vec3::Zero();
        if (!(local.z() > 0) || !(light->direction.dot(point.faceNormal) > 0) || light->light.isZero(0)) {
            return;
        }
        const float cosine = output.isToon() && isLamp ? output.banded(local.z()) : local.z();
        const Vec3 value = isLamp && !output.isToon() ? bsdf.evaluate(local).value : Vec3(matt * (cosine / pi));
        sum += value.cwiseProduct(light->light).cwiseProduct(scene_->transmittance(point, *light, time));
    };
    if (!bounced_) {
        for (std::size_t lamp = 0; lamp < scene_->lamps.size(); ++lamp) {
            add(scene_->lamps.fromMiddle(lamp, point.position), true);
        }
    } else if (!scene_->lamps.empty()) {
        add(scene_->lamps.sample(point.position, sampler.pair()), true);
    }
    if (!scene_->glows.empty()) {
        add(scene_->glows.sample(point, time, sampler.pair()), false);
    }
    if (scene_->sky.isSampled() && bounced_) {
        add(scene_->sky.sample(sampler.pair()), false);
    } else if (scene_->sky.isSampled() && sky_.sun) {
        add(LightSample{-sky_.sun->direction, std::numeric_limits<float>::infinity(), sky_.sun->light.colour.rgb, 0},
            output.isToon());
    }
    return sum;
}

PathSample RecursiveTracer::trace(const CameraRay& cameraRay, Sampler& sampler) const {
    PathSample path;
    auto visit = [&](const Branch& branch, const std::optional<Intersection>& met, const Vec3& matt) {
        const RaySegment& probe = branch.cameraRay.probe;
        const float clear = scene_->fog.clearness(probe);
        Vec3 light = met ? shade(met->point, branch.cameraRay, matt, sampler) : scene_->sky.at(probe.ray.direction);
        if (!met && branch.depth == 0 && scene_->output().transparent) {
            path.opacity = 1 - clear * branch.weight.cwiseMin(1).mean();
            light.setZero();
        }
        path.albedo += clear * branch.weight.cwiseProduct(met ? Vec3(matt + met->point.emitted) : light);
        if (clear < 1) {
            const Vec3 around = (sky_.floor + sky_.ceiling) / 2;
            light =
                clear * light + scene_->haze(probe, sampler) + (1 - clear) * scene_->fog.colour().cwiseProduct(around);
        }
        path.light += branch.weight.cwiseProduct(light);
        if (met && branch.depth == 0) {
            path.normal = met->point.normal;
            path.distance = met->distance;
        }
    };
    followBranches(*scene_, {cameraRay}, sampler, visit);
    path.albedo = path.albedo.cwiseMin(1);
    return path;
}

void forEachSeen(const LitScene& scene, const CameraRay& cameraRay,
                 const std::function<void(const SurfacePoint&)>& visit) {
    Sampler sampler(0, static_cast<std::uint32_t>(cameraRay.pixel.dot(Vec2(1, 4099))), 0);
    auto onMatt = [&](const Branch&, const std::optional<Intersection>& met, const Vec3& matt) {
        if (matt.maxCoeff() > 1e-3F) {
            visit(met->point);
        }
    };
    followBranches(scene, {cameraRay}, sampler, onMatt);
}

} // namespace inbetween
