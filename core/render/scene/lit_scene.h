#pragma once

#include "core/render/scene/analytic_lights.h"
#include "core/render/scene/camera_ray.h"
#include "core/render/scene/emissive_triangles.h"
#include "core/render/scene/fog.h"
#include "core/render/scene/media.h"
#include "core/render/scene/sky.h"

namespace inbetween {

/// A ray stops at this many see-through surfaces, so that coincident ones cannot hold it for ever.
constexpr int mostLayers = 64;

/// What goes straight through a surface.
struct Transmittance {
    Transmittance(const SurfacePoint& point, const Vec3& direction);

    float chance;
    Vec3 light;
};

/// Where a ray has stopped.
struct Intersection {
    SurfacePoint point;
    Hit hit;
};

/// A shot made ready for rays: all that the methods of rendering share.
struct LitScene {
    /// The rays, surfaces and glows must have been shown the meshes, and all must outlive it.
    LitScene(const Shot& shown, std::span<const ShotMesh> ownProps, const RayScene& ownRays,
             const Surfaces& ownSurfaces, const EmissiveTriangles& ownGlows, Sky ownSky);

    const Output& output() const { return shot->output; }
    const PlacedCamera& camera() const { return shot->cameras.front(); }

    bool isToon(const SurfacePoint& point) const { return output().isToon() || point.finish.material->isToon(); }

    /// Decides by chance whether a ray goes straight through a surface, and weighs `throughput` for it.
    bool passes(const SurfacePoint& point, const Vec3& direction, Vec3& throughput, Sampler& sampler) const;
    /// The first surface that a ray does not go straight through.
    std::optional<Intersection> meet(const CameraRay& cameraRay, Vec3& throughput, Sampler& sampler) const {
        return meet(cameraRay, rays->intersect(cameraRay.probe), throughput, sampler);
    }
    /// The same, for a ray whose first hit has been found.
    std::optional<Intersection> meet(CameraRay cameraRay, std::optional<Hit> hit, Vec3& throughput,
                                     Sampler& sampler) const;

    /// The share of light that goes straight along a ray. Methods with no caustics let it through solid glass too.
    Vec3 transmittance(RaySegment probe) const;
    Vec3 transmittance(const SurfacePoint& from, const LightSample& light, float time) const {
        return transmittance({from.leaving(light.direction), time, 0, light.distance});
    }

    /// Calls `visit` with a sample of the lamps, one of the glows and one of the flames, for those that there are.
    template <class Visit>
    void sampleLamps(const SurfacePoint& point, float time, Sampler& sampler, Visit&& visit) const {
        for (const bool ofGlows : {false, true}) {
            if (ofGlows ? glows->empty() : lamps.empty()) {
                continue;
            }
            const Vec2 random = ofGlows ? sampler.aside(1).pair() : sampler.pair();
            if (const std::optional<LightSample> sample =
                    ofGlows ? glows->sample(point, time, random) : lamps.sample(point.position, time, random)) {
                visit(*sample);
            }
        }
        if (media.glows()) {
            visit(media.sampleGlow(point.position, sampler.aside(2).pair()));
        }
    }

    /// The same, and then with one of a panorama.
    template <class Visit>
    void sampleLights(const SurfacePoint& point, float time, Sampler& sampler, Visit&& visit) const {
        sampleLamps(point, time, sampler, visit);
        if (sky.isSampled()) {
            visit(sky.sample(sampler.pair()));
        }
    }

    /// The brightest part of a panorama, for the methods whose shadows are sharp.
    std::optional<LightSample> sunOfPanorama() const;

    /// What the fog along a ray sends down it, straight from the lights that `sampleLights` knows.
    Vec3 haze(const RaySegment& probe, Sampler& sampler) const;

    /// What smoke at a place sends in any direction, straight from those lights and before its albedo.
    Vec3 lightOnSmoke(const Vec3& place, float time, Sampler& sampler) const;

    const Shot* shot;
    std::span<const ShotMesh> shotMeshes;
    const RayScene* rays;
    const Surfaces* surfaces;
    Sky sky;
    Sky::Summary skySummary;
    AnalyticLights lamps;
    const EmissiveTriangles* glows;
    Fog fog;
    Media media;
    LightCache::Grid grid;
};

} // namespace inbetween
