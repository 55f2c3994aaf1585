#include "core/render/path_tracer.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

/// A ray stops at this many see-through surfaces, so that coincident ones cannot hold it for ever.
constexpr int mostLayers = 64;
/// Going through glass is not counted as a bounce until it has happened this often.
constexpr int freeCrossings = 8;
/// After a diffuse bounce, polish is blurred to this, so that caustics are soft and not specks.
constexpr float blurredRoughness = 0.3F;

/// A bounce that was drawn with less density than this is diffuse.
constexpr float diffuseDensity = 0.6F;

float justBeyond(float distance, const SurfacePoint& point) {
    return distance * 1.00001F + point.clearance;
}

/// What goes straight through a surface.
struct Passage {
    Passage(const SurfacePoint& point, const Vec3& direction)
        : chance(1 - point.opacity), light(Vec3::Constant(chance)) {
        if (point.finish.material->isThinGlass()) {
            const float share = point.opacity * Bsdf(point.finish, {0, 0, -direction.dot(point.normal)}).passage();
            chance += share;
            light += share * point.finish.colour;
        }
    }

    float chance;
    Vec3 light;
};

class PathWalk {
public:
    PathWalk(const PathTracer& tracer, Probe probe, float width, float spread, const LightCache* cache,
             Sampler& sampler)
        : tracer_(&tracer), cache_(cache), sampler_(&sampler), probe_(std::move(probe)), width_(width),
          spread_(spread) {}

    PathSample walk() {
        for (int layers = 0; layers < mostLayers;) {
            const std::optional<Hit> hit = tracer_->scene->intersect(probe_);
            if (!isFromCamera() && !tracer_->lamps.empty()) {
                gather(tracer_->lamps.along({probe_.ray, probe_.time, probe_.from, hit ? hit->distance : probe_.to},
                                            density_));
            }
            if (!hit) {
                escape();
                break;
            }
            const SurfacePoint point = tracer_->surfaces->at(*hit, probe_, width_ + spread_ * hit->distance);
            if (!point.emitted.isZero(0)) {
                gather(point.emitted * point.opacity *
                       misWeight(density_, tracer_->glows.density(point, probe_.ray.direction, hit->distance)));
            }
            if (passesThrough(point)) {
                probe_.from = justBeyond(hit->distance, point);
                ++layers;
            } else if (bounces_ > tracer_->output.bounces || endsInCache(point, hit->distance) ||
                       !bounce(point, hit->distance)) {
                break;
            }
        }
        if (path_.record) {
            path_.record->light = path_.light - path_.record->light;
        }
        return path_;
    }

private:
    bool isFromCamera() const { return std::isinf(density_); }

    void gather(const Vec3& light, bool isBounced = true) {
        const Vec3 gained = throughput_.cwiseProduct(light);
        const float limit = tracer_->output.fireflyLimit;
        const bool limited = limit > 0 && scatters_ > (isBounced ? 1 : 0) && gained.maxCoeff() > limit;
        path_.light += limited ? Vec3(gained * (limit / gained.maxCoeff())) : gained;
    }

    void escape() {
        if (isFromCamera() && tracer_->output.transparent) {
            path_.opacity = 1 - throughput_.cwiseMin(1).mean();
            return;
        }
        const Vec3 light = tracer_->sky.at(probe_.ray.direction);
        gather(light * (isFromCamera() ? 1 : misWeight(density_, tracer_->sky.density(probe_.ray.direction))));
        if (!guided_) {
            path_.albedo = throughput_.cwiseProduct(light).cwiseMin(1);
        }
    }

    bool passesThrough(const SurfacePoint& point) {
        if (!tracer_->surfaces->anySeeThrough()) {
            return false;
        }
        const auto [chance, light] = Passage(point, probe_.ray.direction);
        if (chance > 0 && sampler_->number() < chance) {
            throughput_.array() *= light.array() / chance;
            return true;
        }
        throughput_ *= point.opacity / (1 - chance);
        return false;
    }

    Vec3 transmittance(Probe probe) const {
        const bool blocked = tracer_->scene->blocked(probe);
        Vec3 through = Vec3::Constant(blocked && !tracer_->surfaces->anySeeThrough() ? 0 : 1);
        for (int layer = 0; blocked && layer < mostLayers && !through.isZero(0); ++layer) {
            const std::optional<Hit> hit = tracer_->scene->intersect(probe);
            if (!hit) {
                break;
            }
            const SurfacePoint point = tracer_->surfaces->at(*hit, probe, 0);
            through.array() *= Passage(point, probe.ray.direction).light.array();
            probe.from = justBeyond(hit->distance, point);
        }
        return through;
    }

    void addLight(const std::optional<LightSample>& sample, const SurfacePoint& point, const Mat3& axes,
                  const Bsdf& bsdf) {
        const Vec3 local = sample ? Vec3(axes.transpose() * sample->direction) : Vec3::Zero();
        if (!sample || !(local.z() * sample->direction.dot(point.faceNormal) > 0)) {
            return;
        }
        if (const auto [value, density] = bsdf.evaluate(local); density > 0) {
            const Vec3 through = transmittance({point.leaving(sample->direction), probe_.time, 0, sample->distance});
            gather(value.cwiseProduct(sample->light).cwiseProduct(through) * misWeight(sample->density, density),
                   false);
        }
    }

    bool endsInCache(const SurfacePoint& point, float distance) {
        const Finish& finish = point.finish;
        if (!(density_ < diffuseDensity) || finish.metallic + finish.transmission > 0.3F || path_.record) {
            return false;
        }
        const std::optional<std::uint64_t> cell = tracer_->grid.cellOf(point.position, point.faceNormal, distance);
        const Vec3 weight = throughput_.array() * (finish.colour.array() + 0.05F * finish.material->specular + 1e-3F);
        if (cell && !cache_) {
            path_.record = {*cell, path_.light, weight};
        } else if (const std::optional<Vec3> light = cell ? cache_->at(*cell) : std::nullopt) {
            path_.light += weight.cwiseProduct(*light);
            return true;
        }
        return false;
    }

    bool bounce(const SurfacePoint& point, float distance) {
        path_.distance = isFromCamera() ? distance : path_.distance;

        const Mat3 axes = axesAround(point.normal);
        const Bsdf bsdf(point.finish, axes.transpose() * -probe_.ray.direction, point.inside,
                        scatters_ > 0 ? blurredRoughness : 0);
        if (!guided_) {
            path_.albedo =
                (throughput_.cwiseProduct(point.finish.colour + point.finish.material->sheen.rgb / 4) + point.emitted)
                    .cwiseMin(1);
            path_.normal = point.normal;
            guided_ = !bsdf.isClear();
        }

        if (!tracer_->lamps.empty()) {
            addLight(tracer_->lamps.sample(point.position, sampler_->pair()), point, axes, bsdf);
        }
        if (!tracer_->glows.empty()) {
            addLight(tracer_->glows.sample(point, probe_.time, sampler_->pair()), point, axes, bsdf);
        }
        if (tracer_->sky.isSampled()) {
            addLight(tracer_->sky.sample(sampler_->pair()), point, axes, bsdf);
        }
        const float choice = point.finish.transmission > 0 ? sampler_->number() : 0;
        const std::optional<Vec3> onward = bsdf.sample(sampler_->pair(), choice);
        if (!onward) {
            return false;
        }
        const auto [value, density] = bsdf.evaluate(*onward);
        probe_ = {point.leaving(Vec3(axes * *onward).normalized()), probe_.time};
        if (!(density > 0) || !(onward->z() * probe_.ray.direction.dot(point.faceNormal) > 0)) {
            return false;
        }
        throughput_.array() *= value.array() / density;
        density_ = density;
        width_ += spread_ * distance;
        spread_ = std::max(spread_, 0.05F / std::sqrt(1 + density));
        scatters_ += scatters_ > 0 || density < diffuseDensity ? 1 : 0;
        const bool isFree = (onward->z() < 0 || (point.inside && bsdf.isClear())) && ++crossings_ <= freeCrossings;
        bounces_ += isFree ? 0 : 1;

        // Russian roulette.
        const float survival = bounces_ < 2 ? 1 : std::min(2 * throughput_.maxCoeff(), 1.0F);
        throughput_ /= survival;
        return survival == 1 || sampler_->number() < survival;
    }

    const PathTracer* tracer_;
    const LightCache* cache_;
    Sampler* sampler_;
    Probe probe_;
    float width_;
    float spread_;
    PathSample path_;
    Vec3 throughput_ = Vec3::Ones();
    float density_ = std::numeric_limits<float>::infinity(); ///< With which the ray was drawn.
    int bounces_ = 0;
    int crossings_ = 0;
    int scatters_ = 0; ///< The bounces from the first diffuse one on.
    bool guided_ = false;
};

} // namespace

// Inlining all that it calls keeps Eigen's small values in registers.
[[gnu::flatten]] PathSample PathTracer::trace(const Probe& probe, float width, float spread, const LightCache* cache,
                                              Sampler& sampler) const {
    return PathWalk(*this, probe, width, spread, cache, sampler).walk();
}

} // namespace inbetween
