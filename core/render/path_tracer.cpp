#include "core/render/path_tracer.h"

#include "core/render/bsdf.h"

namespace inbetween {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();
/// A ray stops at this many see-through surfaces, so that coincident ones cannot hold it for ever.
constexpr int mostLayers = 64;

float justBeyond(float distance, const SurfacePoint& point) {
    return distance * 1.00001F + point.clearance;
}

/// The first surface that a ray does not pass through by chance, and how far it is.
std::optional<std::pair<SurfacePoint, float>> firstSurface(const PathTracer& tracer, const Ray& ray, float from,
                                                           float to, Sampler& sampler) {
    for (int layer = 0; const std::optional<Hit> hit = tracer.scene.intersect(ray, from, to); ++layer) {
        const SurfacePoint point = tracer.surfaces.at(*hit, ray);
        if (point.opacity >= 1 || layer == mostLayers || sampler.number() < point.opacity) {
            return std::pair(point, hit->distance);
        }
        from = justBeyond(hit->distance, point);
    }
    return std::nullopt;
}

float transmittance(const PathTracer& tracer, const Ray& ray, float distance) {
    if (!tracer.surfaces.anySeeThrough()) {
        return tracer.scene.blocked(ray, distance) ? 0 : 1;
    }
    float through = 1;
    float from = 0;
    for (int layer = 0; layer < mostLayers && through > 0; ++layer) {
        const std::optional<Hit> hit = tracer.scene.intersect(ray, from, distance);
        if (!hit) {
            return through;
        }
        const SurfacePoint point = tracer.surfaces.at(*hit, ray);
        through *= 1 - point.opacity;
        from = justBeyond(hit->distance, point);
    }
    return 0;
}

Vec3 directLight(const PathTracer& tracer, const SurfacePoint& point, const Mat3& axes, const Bsdf& bsdf,
                 Sampler& sampler) {
    Vec3 sum = Vec3::Zero();
    for (const std::optional<LightSample>& sample :
         {tracer.lights.sampleLamp(point, sampler), tracer.lights.sampleGlow(point, sampler)}) {
        if (!sample || sample->direction.dot(point.faceNormal) <= 0) {
            continue;
        }
        const Bsdf::Response response = bsdf.evaluate(axes.transpose() * sample->direction);
        if (response.density > 0) {
            const float weight = sample->density > 0 ? misWeight(sample->density, response.density) : 1;
            sum += response.value.cwiseProduct(sample->light) * weight *
                   transmittance(tracer, point.leaving(sample->direction), sample->distance);
        }
    }
    return sum;
}

} // namespace

PathSample PathTracer::trace(Ray ray, float near, float far, Sampler& sampler) const {
    PathSample path;
    Vec3 throughput = Vec3::Ones();
    float density = endless;
    for (int depth = 0;; ++depth) {
        const auto met = firstSurface(*this, ray, depth == 0 ? near : 0, depth == 0 ? far : endless, sampler);
        if (!met) {
            path.light += throughput.cwiseProduct(lights.surroundings(ray.direction));
            path.albedo = depth == 0 ? Vec3(path.light.cwiseMin(1)) : path.albedo;
            return path;
        }
        const auto& [point, distance] = *met;
        if (depth == 0) {
            path = {point.emitted, point.colour, point.normal, distance};
        } else if (!point.emitted.isZero(0)) {
            path.light += throughput.cwiseProduct(point.emitted) *
                          misWeight(density, lights.glowDensity(point, ray.direction, distance));
        }
        if (depth > bounces) {
            return path;
        }
        const Mat3 axes = axesAround(point.normal);
        const Bsdf bsdf(point.colour, point.metallic, point.roughness, axes.transpose() * -ray.direction);
        path.light += throughput.cwiseProduct(directLight(*this, point, axes, bsdf, sampler));

        const Vec3 onward = bsdf.sample(sampler.pair());
        const Bsdf::Response response = bsdf.evaluate(onward);
        ray = point.leaving((axes * onward).normalized());
        if (response.density <= 0 || !(ray.direction.dot(point.faceNormal) > 0)) {
            return path;
        }
        throughput = throughput.cwiseProduct(response.value) / response.density;
        density = response.density;
        const float survival = depth < 2 ? 1 : std::min(throughput.maxCoeff(), 1.0F);
        if (survival < 1 && sampler.number() >= survival) {
            return path;
        }
        throughput /= survival;
    }
}

} // namespace inbetween
