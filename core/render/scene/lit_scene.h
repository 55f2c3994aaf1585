#pragma once

#include "core/render/scene/analytic_lights.h"
#include "core/render/scene/camera_ray.h"
#include "core/render/scene/emissive_triangles.h"
#include "core/render/scene/fog.h"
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
    float distance;
};

/// A shot made ready for rays: all that the methods of rendering share.
struct LitScene {
    /// The surfaces and rays must have been shown the meshes, and all four must outlive it.
    LitScene(const Shot& shown, std::span<const ShotMesh> ownProps, const RayScene& ownRays,
             const Surfaces& ownSurfaces, Sky ownSky);

    const Output& output() const { return shot->output; }
    const PlacedCamera& camera() const { return shot->cameras.front(); }

    /// Decides by chance whether a ray goes straight through a surface, and weighs `throughput` for it.
    bool passes(const SurfacePoint& point, const Vec3& direction, Vec3& throughput, Sampler& sampler) const;
    /// The first surface that a ray does not go straight through.
    std::optional<Intersection> meet(CameraRay cameraRay, Vec3& throughput, Sampler& sampler) const;

    /// The share of light that goes straight along a ray. Methods with no caustics let it through solid glass too.
    Vec3 transmittance(RaySegment probe) const;
    Vec3 transmittance(const SurfacePoint& from, const LightSample& light, float time) const {
        return transmittance({from.leaving(light.direction), time, 0, light.distance});
    }

    /// Calls `visit` with a sample of the lamps, one of the glows and one of a panorama, for those that there are.
    template <class Visit>
    void sampleLights(const SurfacePoint& point, float time, Sampler& sampler, Visit&& visit) const {
        const auto offer = [&](const std::optional<LightSample>& sample) {
            if (sample) {
                visit(*sample);
            }
        };
        if (!lamps.empty()) {
            offer(lamps.sample(point.position, sampler.pair()));
        }
        if (!glows.empty()) {
            offer(glows.sample(point, time, sampler.pair()));
        }
        if (sky.isSampled()) {
            offer(sky.sample(sampler.pair()));
        }
    }

    /// What the fog along a ray sends down it, straight from the lights that `sampleLights` knows.
    Vec3 haze(const RaySegment& probe, Sampler& sampler) const;

    const Shot* shot;
    std::span<const ShotMesh> shotMeshes;
    const RayScene* rays;
    const Surfaces* surfaces;
    Sky sky;
    AnalyticLights lamps;
    EmissiveTriangles glows;
    Fog fog;
    LightCache::Grid grid;
};

} // namespace inbetween
