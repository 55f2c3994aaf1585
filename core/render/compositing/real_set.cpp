#include "core/render/compositing/real_set.h"

#include "core/render/shading/albedos.h"

namespace inbetween {

void RealSet::show(const LitScene& whole) {
    const Frame& frame = whole.shot->frame();
    const PlacedCamera& camera = whole.camera();
    whole_ = &whole;
    lit_.reset();
    shotMeshes_.clear();
    placesInWhole_.clear();
    std::map<const PlacedStandIn*, Lumigraph> pictures;
    for (std::uint32_t place = 0; place < whole.shotMeshes.size(); ++place) {
        if (const PlacedStandIn* standIn = whole.shotMeshes[place].standIn) {
            shotMeshes_.push_back(whole.shotMeshes[place]);
            placesInWhole_.push_back(place);
            if (!standIn->views.empty() || camera.plate.picture) {
                pictures.try_emplace(standIn,
                                     standIn->views.empty() ? std::span(&camera, 1) : std::span(standIn->views));
            }
        }
    }
    pictures_ = std::move(pictures); // Last, so that photographs which both shots use are not decoded again.
    rays_.show(shotMeshes_);
    surfaces_.show(frame, shotMeshes_, camera.world.translation());
    surfaces_.albedoOfStandIn = std::bind_front(&RealSet::albedoAt, this);
    lit_.emplace(*whole.shot, shotMeshes_, rays_, surfaces_, noGlows_, whole.sky).media = Media(Frame());
}

Vec3 RealSet::albedoAt(const SurfacePoint& point, const Vec3& eye, float width) const {
    constexpr std::size_t mostLamps = 16;
    const LitScene& scene = lit();
    const auto found = pictures_.find(point.standIn);
    const Vec3 shown = found == pictures_.end()
                           ? scene.sky.at((point.position - scene.camera().world.translation()).normalized())
                           : found->second.at(point, eye, width, rays_);
    const Sky::Summary& sky = scene.skySummary;
    Vec3 light = sky.floor + (sky.ceiling - sky.floor) * (1 + point.normal.y()) * 0.35F;
    const auto add = [&](const LightSample& lamp) {
        light += lamp.light * std::max(lamp.direction.dot(point.normal), 0.0F) / pi;
    };
    for (std::size_t lamp = 0; lamp < std::min(scene.lamps.size(), mostLamps); ++lamp) {
        add(scene.lamps.fromMiddle(lamp, point.position, 0));
    }
    if (const std::optional<LightSample> sun = scene.sunOfPanorama()) {
        add(*sun);
    }
    // What it mirrors of the surroundings is in the picture too.
    const Material& material = point.standIn->material;
    const Vec3 toEye = (eye - point.position).normalized();
    const float cosine = std::clamp(toEye.dot(point.normal), 1e-3F, 1.0F);
    const float gloss =
        material.isPhysical() ? material.specular * mirrorAlbedo(cosine, material.roughness).dot(Vec2(0.04F, 1)) : 0;
    const Vec3 matt = gloss > 0 ? Vec3(shown - gloss * scene.sky.at(2 * cosine * point.normal - toEye)) : shown;
    return matt.cwiseQuotient(((1 - gloss) * light).cwiseMax(1e-4F)).cwiseMax(0.004F).cwiseMin(0.95F);
}

[[gnu::noinline]] PathSample RealSet::trace(const Tracers& tracers, const CameraRay& cameraRay,
                                            const std::optional<Hit>& hit, Sampler& sampler,
                                            CaughtSample& caught) const {
    const std::optional<Hit> real = rays_.intersect(cameraRay.probe);
    if (!real) {
        return tracers.added(cameraRay, hit, sampler);
    }
    CameraRay before = cameraRay;
    CameraRay onward = cameraRay;
    before.probe.to = onward.probe.from = real->distance * 0.9999F;
    const Sampler shared = sampler.aside(0);
    const bool isInFront = hit && hit->distance < before.probe.to && !whole_->shotMeshes[hit->shotMesh].standIn;
    PathSample added = tracers.added(before, isInFront ? hit : std::nullopt, sampler);
    const float share = 1 - added.opacity;
    if (share <= 0) {
        return added;
    }
    const PlacedStandIn& standIn = *shotMeshes_[real->shotMesh].standIn;
    if (!standIn.views.empty() && !lit().camera().plate.picture) {
        const float width = cameraRay.width + cameraRay.spread * real->distance;
        caught.photographed = share;
        caught.photograph = share * pictures_.at(&standIn).at(surfaces_.at(*real, cameraRay.probe, width),
                                                              cameraRay.probe.ray.origin, width, rays_);
    }
    const bool isAnythingAdded = shotMeshes_.size() < whole_->shotMeshes.size() || whole_->media.isThere();
    if (standIn.catches && isAnythingAdded) {
        Hit same = *real;
        same.shotMesh = placesInWhole_[real->shotMesh];
        Sampler own = shared;
        const PathSample whole = tracers.whole(onward, same, own);
        own = shared;
        caught.with = share * whole.light;
        caught.without = whole.isOfStandInsAlone ? caught.with : Vec3(share * tracers.alone(onward, real, own).light);
        caught.normal = share * whole.normal;
        caught.share = share;
    }
    return added;
}

} // namespace inbetween
