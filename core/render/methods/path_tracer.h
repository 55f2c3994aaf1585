#pragma once

#include "core/render/scene/lit_scene.h"

namespace inbetween {

class PhotonMap;

/// Follows a path that samples lights at each bounce, and weighs them against the bounced ray (Veach 1997). Without a
/// cache, it is followed to its end and makes a record. With photons, it leaves to them the caustics that they carry.
/// `hit` is the ray's first.
PathSample tracePath(const LitScene& scene, const LightCache* cache, const PhotonMap* photons,
                     const CameraRay& cameraRay, const std::optional<Hit>& hit, Sampler& sampler);

} // namespace inbetween
