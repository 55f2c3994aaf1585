#include "core/render/methods/path_tracer.h"

#include "core/render/methods/photon_map.h"
#include "core/render/methods/subsurface.h"
#include "core/render/methods/toon.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

/// Going through glass is not counted as a bounce until it has happened this often.
constexpr int freeCrossings = 8;
/// Path regularisation: the least roughness after a diffuse bounce, so that caustics are soft and not fireflies.
constexpr float blurredRoughness = 0.3F;

/// A bounce that was drawn with less density than this is diffuse.
constexpr float diffuseDensity = 0.6F;
/// Where a surface scatters with more density than this, it shows detail that a panorama's patches lack.
constexpr float polishedDensity = 2;
/// Of a panorama, at the first surface in a noisy part of the picture.
constexpr int mostSkySamples = 4;
/// Stands for the density of a turn in fog or smoke. The lights that were sampled there then get no weight.
constexpr float hazeDensity = 1e-12F;

class PathWalk {
public:
    PathWalk(const LitScene& scene, const CameraRay& cameraRay, const LightCache* cache, const PhotonMap* photons,
             Sampler& sampler)
        : scene_(&scene), output_(&scene.output()), cache_(cache), photons_(photons), sampler_(&sampler),
          probe_(cameraRay.probe), width_(cameraRay.width), spread_(cameraRay.spread), isNoisy_(cameraRay.isNoisy) {
        path_.isOfStandInsAlone = !photons && scene.glows->empty() && !scene.media.isThere();
    }

    // Inlining all that it calls keeps Eigen's small values in registers.
#ifndef __SANITIZE_ADDRESS__ // With its checks, GCC takes gigabytes and many minutes over a function of this size.
    [[gnu::flatten]]
#endif
    [[gnu::noinline]] const PathSample&
    walk(std::optional<Hit> hit) {
        while (step(hit) && layers_ < mostLayers) {
            hit = scene_->rays->intersect(probe_);
        }
        if (path_.record) {
            path_.record->light = path_.light - path_.record->light;
        }
        return path_;
    }

private:
    /// How much of the path matches a caustic that the photon map already counts.
    enum class Caustic : std::uint8_t { None, Begun, Carried };

    bool isFromCamera() const { return std::isinf(density_); }
    bool mayBounce() const { return bounces_ <= output_->bounces; }
    /// Whether the path is past a diffuse bounce, in a render that need not be exact.
    bool cutsCorners() const { return scatters_ > 0 && output_->fireflyLimit > 0; }

    /// Follows the ray to what it meets, and says whether the path goes on.
    bool step(const std::optional<Hit>& hit) {
        RaySegment stretch{probe_.ray, probe_.time, probe_.from, hit ? hit->distance : probe_.to};
        const bool turnsInFog = scene_->fog.isThere() && shortenInFog(stretch);
        const std::optional<Vec3> smoke = scene_->media.isThere() ? shortenInSmoke(stretch) : std::nullopt;
        if (!isFromCamera() && !scene_->lamps.empty() && caustic_ != Caustic::Carried) {
            gather(scene_->lamps.along(stretch, density_));
        }
        if (smoke) {
            return mayBounce() && turnInSmoke(stretch.to, *smoke);
        }
        if (turnsInFog) {
            return mayBounce() && turnInFog(stretch.to);
        }
        if (!hit) {
            escape();
            return false;
        }
        const SurfacePoint point = scene_->surfaces->at(*hit, probe_, width_ + spread_ * hit->distance);
        path_.isOfStandInsAlone = path_.isOfStandInsAlone && point.standIn;
        if (!point.emitted.isZero(0) && (caustic_ != Caustic::Carried || point.evenGlow == 0)) {
            gather(point.emitted * point.opacity *
                   misWeight(density_, scene_->glows->density(point, probe_.ray.direction, hit->distance)));
        }
        if (scene_->passes(point, probe_.ray.direction, throughput_, *sampler_)) {
            probe_.from = point.beyond(hit->distance);
            ++layers_;
            return true;
        }
        if (point.finish.material->isToon() && scatters_ == 0) {
            endOnToon(point, hit->distance);
            return false;
        }
        return mayBounce() && !endsInCache(point, hit->distance) && bounce(point, *hit);
    }

    void gather(const Vec3& light, bool isBounced = true) {
        const Vec3 gained = throughput_.cwiseProduct(light);
        const float limit = share_ * output_->fireflyLimit;
        const bool limited = limit > 0 && scatters_ > (isBounced ? 1 : 0) && gained.maxCoeff() > limit;
        path_.light += limited ? Vec3(gained * (limit / gained.maxCoeff())) : gained;
    }

    void escape() {
        if (isFromCamera() && output_->transparent) {
            path_.opacity = 1 - throughput_.cwiseMin(1).mean();
            return;
        }
        const Sky& sky = scene_->sky;
        const Vec3& direction = probe_.ray.direction;
        Sky::Glimpse seen = sky.isSampled() && !isFromCamera() ? sky.glimpse(direction) : Sky::Glimpse{Vec3::Zero(), 0};
        if (!sky.isSampled() || density_ > polishedDensity) {
            seen.light = sky.at(direction);
        }
        if (caustic_ != Caustic::Carried || !sky.isSampled()) {
            gather(seen.light * misWeight(density_, static_cast<float>(skySamples_) * seen.density));
        }
        if (!guided_) {
            path_.albedo = throughput_.cwiseProduct(seen.light).cwiseMin(1);
        }
    }

    /// A toon surface is seen in its bands, directly or in a mirror. To the light that it bounces, it is matt.
    [[gnu::noinline]] void endOnToon(const SurfacePoint& point, float distance) {
        path_.distance = isFromCamera() ? distance : path_.distance;
        gather(toonLight(*scene_, point, point.finish.colour, probe_.time, *sampler_), false);
        if (!guided_) {
            path_.albedo = throughput_.cwiseProduct(point.finish.colour + point.emitted).cwiseMin(1);
            path_.normal = point.normal;
        }
    }

    /// Adds the light that the fog sends along a stretch. Ends it early, and says so, if the ray is scattered.
    [[gnu::noinline]] bool shortenInFog(RaySegment& stretch) {
        if (mayBounce()) {
            gather(scene_->haze(stretch, *sampler_), false);
        }
        const std::optional<float> distance = scene_->fog.sampleDistance(stretch, sampler_->number());
        stretch.to = distance.value_or(stretch.to);
        return distance.has_value();
    }

    /// The same for flames and smoke. Gives the albedo where the ray is scattered.
    [[gnu::noinline]] std::optional<Vec3> shortenInSmoke(RaySegment& stretch) {
        const Media::Passage passage = scene_->media.pass(stretch, sampler_->aside(3).pair());
        gather(passage.glow * misWeight(density_, Media::glowDensity));
        stretch.to = passage.scatteredAt.value_or(stretch.to);
        return passage.scatteredAt ? std::optional(passage.albedo) : std::nullopt;
    }

    [[gnu::noinline]] bool turnInSmoke(float distance, const Vec3& albedo) {
        throughput_.array() *= albedo.array();
        if (!std::exchange(guided_, true)) {
            path_.albedo = throughput_.cwiseMin(1);
        }
        probe_ = {{probe_.ray.at(distance), sampleCone(sampler_->pair(), 2)}, probe_.time};
        gather(scene_->lightOnSmoke(probe_.ray.origin, probe_.time, *sampler_), false);
        caustic_ = Caustic::None;
        return goOn(hazeDensity, distance, false);
    }

    [[gnu::noinline]] bool turnInFog(float distance) {
        throughput_.array() *= scene_->fog.colour().array();
        if (!std::exchange(guided_, true)) {
            path_.albedo = throughput_.cwiseMin(1);
        }
        probe_ = {{probe_.ray.at(distance), scene_->fog.sampleTurn(probe_.ray.direction, sampler_->pair())},
                  probe_.time};
        caustic_ = Caustic::None;
        return goOn(hazeDensity, distance, false);
    }

    /// `count` samples share the work. `isOfSky` lets a polished surface look at the panorama's detail.
    void addLight(const SurfacePoint& point, const Mat3& axes, const Bsdf& bsdf, const LightSample& sample, float count,
                  bool isOfSky) {
        const Vec3 local = axes.transpose() * sample.direction;
        if (!(local.z() * sample.direction.dot(point.faceNormal) > 0)) {
            return;
        }
        const auto [value, density] = bsdf.evaluate(local);
        if (!(density > 0)) {
            return;
        }
        const Vec3 through = scene_->transmittance(point, sample, probe_.time);
        path_.isOfStandInsAlone = path_.isOfStandInsAlone && through.minCoeff() == 1;
        if (!through.isZero(0)) {
            const Vec3 light = isOfSky && density > polishedDensity
                                   ? Vec3(scene_->sky.at(sample.direction) / sample.density)
                                   : sample.light;
            gather(value.cwiseProduct(light).cwiseProduct(through) *
                       (misWeight(count * sample.density, density) / count),
                   false);
        }
    }

    void addLights(const SurfacePoint& point, const Mat3& axes, const Bsdf& bsdf) {
        scene_->sampleLamps(point, probe_.time, *sampler_,
                            [&](const LightSample& sample) { addLight(point, axes, bsdf, sample, 1, false); });
        if (!scene_->sky.isSampled()) {
            return;
        }
        // A panorama is many lights, and a shadow ray costs far less than the path that led to it. The samples lie on a
        // lattice, and are all drawn before any is followed so that the processor can overlap them.
        const int wanted = isFromCamera() ? mostSkySamples : 2;
        skySamples_ = isNoisy_ && bounces_ <= 1 ? wanted : 1;
        const auto count = static_cast<float>(skySamples_);
        std::array<LightSample, mostSkySamples> samples;
        Vec2 random = sampler_->pair();
        for (int index = 0; index < skySamples_; ++index) {
            samples[index] = scene_->sky.sample(
                {std::min((random.x() + static_cast<float>(index)) / count, 1 - 0x1p-24F), random.y()});
            random.y() += random.y() < 0.382F ? 0.618F : -0.382F;
        }
        for (const LightSample& sample : std::span(samples).first(skySamples_)) {
            addLight(point, axes, bsdf, sample, count, true);
        }
    }

    bool endsInCache(const SurfacePoint& point, float distance) {
        const MaterialSample& finish = point.finish;
        if (!(density_ < diffuseDensity) || finish.metallic + finish.transmission > 0.3F || path_.record) {
            return false;
        }
        const std::optional<std::uint64_t> cell = scene_->grid.cellOf(point.position, point.faceNormal, distance);
        const Vec3 weight = throughput_.array() * (finish.colour.array() + 0.05F * finish.material->specular + 1e-3F);
        if (cell && !cache_) {
            path_.record = {*cell, path_.light, weight};
        } else if (const std::optional<Vec3> light = cell ? cache_->at(*cell) : std::nullopt) {
            path_.light += weight.cwiseProduct(*light);
            return true;
        }
        return false;
    }

    bool bounce(SurfacePoint point, const Hit& hit) {
        path_.distance = isFromCamera() ? hit.distance : path_.distance;
        Vec3 toViewer = -probe_.ray.direction;
        // A second round shades the point where a subsurface walk leaves the mesh.
        while (true) {
            point.finish.sinks = point.finish.material->scatters() && !cutsCorners();
            const Mat3 axes = axesAround(point.normal);
            const Bsdf bsdf(point.finish, axes.transpose() * toViewer, point.inside,
                            cutsCorners() ? blurredRoughness : 0);
            if (!guided_) {
                path_.albedo = (throughput_.cwiseProduct(point.finish.colour + point.finish.material->sheen.rgb / 4) +
                                point.emitted)
                                   .cwiseMin(1);
                path_.normal = point.normal;
                guided_ = !bsdf.isClear();
            }
            const bool takesPhotons = photons_ && !point.focuses && bounces_ < output_->bounces;
            caustic_ = point.focuses && caustic_ != Caustic::None ? Caustic::Carried : Caustic::None;
            if (caustic_ == Caustic::None) {
                addLights(point, axes, bsdf);
            }
            if (takesPhotons) {
                gather(photons_->reflected(point, axes, bsdf), false);
            }
            if (bsdf.sunk() == 0 || !sinks(bsdf.sunk())) {
                if (isNoisy_ && isFromCamera() && scene_->sky.isSampled() && !photons_) {
                    split(point, axes, bsdf, hit.distance);
                }
                const bool goesOn = scatter(point, axes, bsdf, hit.distance);
                caustic_ = takesPhotons && PhotonMap::covers(density_) ? Caustic::Begun : caustic_;
                return goesOn;
            }
            const std::optional<Surfacing> out = walkUnder(*scene_, point, hit.shotMesh, probe_.time, *sampler_);
            if (!out) {
                return false;
            }
            throughput_.array() *= out->weight.array();
            point = out->point;
            toViewer = point.normal;
        }
    }

    /// Shares the rest of the path between two rays. The second is followed here, and this walk goes on as the first.
    [[gnu::noinline]] void split(const SurfacePoint& point, const Mat3& axes, const Bsdf& bsdf, float distance) {
        share_ = 0.5F;
        throughput_ *= share_;
        Sampler sampler = sampler_->branch(1, 2);
        *sampler_ = sampler_->branch(0, 2);
        PathWalk second = *this;
        second.sampler_ = &sampler;
        if (second.scatter(point, axes, bsdf, distance)) {
            path_.light = second.walk(scene_->rays->intersect(second.probe_)).light;
            path_.isOfStandInsAlone = second.path_.isOfStandInsAlone;
        }
    }

    /// Decides by chance whether the path takes the share of the light that goes under the surface.
    bool sinks(float share) {
        const float chance = std::min(share, 0.9F);
        const bool does = sampler_->number() < chance;
        throughput_ *= does ? share / chance : 1 / (1 - chance);
        return does;
    }

    bool scatter(const SurfacePoint& point, const Mat3& axes, const Bsdf& bsdf, float distance) {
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
        return goOn(density, distance,
                    (onward->z() < 0 || (point.inside && bsdf.isClear())) && ++crossings_ <= freeCrossings);
    }

    /// Takes account of a new ray, and plays Russian roulette.
    bool goOn(float density, float distance, bool isFree) {
        density_ = density;
        width_ += spread_ * distance;
        spread_ = std::max(spread_, 0.05F / std::sqrt(1 + density));
        scatters_ += scatters_ > 0 || density < diffuseDensity ? 1 : 0;
        bounces_ += isFree ? 0 : 1;
        const float survival = bounces_ < 2 ? 1 : std::min(2 * throughput_.maxCoeff() / share_, 1.0F);
        throughput_ /= survival;
        return survival == 1 || sampler_->number() < survival;
    }

    const LitScene* scene_;
    const Output* output_;
    const LightCache* cache_;
    const PhotonMap* photons_;
    Sampler* sampler_;
    RaySegment probe_;
    float width_;
    float spread_;
    bool isNoisy_;
    PathSample path_;
    Vec3 throughput_ = Vec3::Ones();
    float density_ = std::numeric_limits<float>::infinity(); ///< With which the ray was drawn.
    float share_ = 1;                                        ///< Of the sample, once the path has split.
    int bounces_ = 0;
    int crossings_ = 0;
    int layers_ = 0;
    int skySamples_ = 1; ///< That were taken where the ray left.
    int scatters_ = 0;   ///< The bounces from the first diffuse one on.
    Caustic caustic_ = Caustic::None;
    bool guided_ = false;
};

} // namespace

PathSample tracePath(const LitScene& scene, const LightCache* cache, const PhotonMap* photons,
                     const CameraRay& cameraRay, const std::optional<Hit>& hit, Sampler& sampler) {
    return PathWalk(scene, cameraRay, cache, photons, sampler).walk(hit);
}

} // namespace inbetween
