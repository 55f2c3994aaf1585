#pragma once

#include "core/render/compositing/lumigraph.h"
#include "core/render/scene/lit_scene.h"

#include <functional>

namespace inbetween {

/// The stand-ins of a shot by themselves, under the same lights. Differential rendering (Debevec 1998) follows each
/// path from a catcher twice, with the same random numbers: in the whole scene, and in this one. Their ratio is what
/// has been added, and is exactly one for a path that meets nothing new.
class RealSet {
public:
    /// It is given the ray's first hit.
    using Trace = std::function<PathSample(const CameraRay&, const std::optional<Hit>&, Sampler&)>;
    struct Tracers {
        Trace added; ///< For what lies in front of the stand-ins.
        Trace whole; ///< These two must draw their random numbers alike.
        Trace alone;
    };

    /// `whole` must outlive it, or its next showing.
    void show(const LitScene& whole);
    const LitScene& lit() const { return lit_.value(); }

    /// The albedo that would make a stand-in as bright as its picture has it, if nothing shaded it.
    Vec3 albedoAt(const SurfacePoint& point, const Vec3& eye, float width) const;

    /// What is added along a ray, which is transparent where the plate or a stand-in shows.
    PathSample trace(const Tracers& tracers, const CameraRay& cameraRay, const std::optional<Hit>& hit,
                     Sampler& sampler, CaughtSample& caught) const;

private:
    const LitScene* whole_ = nullptr;
    std::vector<ShotMesh> shotMeshes_;
    std::vector<std::uint32_t> placesInWhole_;
    std::map<const PlacedStandIn*, Lumigraph> pictures_; ///< Its photographs, or else the plate.
    RayScene rays_;
    Surfaces surfaces_;
    EmissiveTriangles noGlows_;
    std::optional<LitScene> lit_;
};

} // namespace inbetween
