#pragma once

#include "core/render/glows.h"
#include "core/render/lamps.h"
#include "core/render/light_cache.h"
#include "core/render/sky.h"

#include <limits>

namespace inbetween {

/// What one ray from the camera brings back.
struct PathSample {
    Vec3 light = Vec3::Zero();
    float opacity = 1;
    Vec3 albedo = Vec3::Zero(); ///< These two are of the first surface that is not a mirror or clear glass.
    Vec3 normal = Vec3::Zero();
    float distance = std::numeric_limits<float>::infinity();
    std::optional<LightCache::Record> record{};
};

/// A path tracer that samples lights at each bounce and weighs them against the bounced ray (Veach 1997).
struct PathTracer {
    const RayScene* scene;
    const Surfaces* surfaces;
    Lamps lamps;
    Glows glows;
    Sky sky;
    Output output;
    LightCache::Grid grid;

    /// The ray stands for a cone that starts `width` across, and gains `spread` for each metre. Without a cache, the
    /// path is followed to its end and makes a record.
    PathSample trace(const Probe& probe, float width, float spread, const LightCache* cache, Sampler& sampler) const;
};

} // namespace inbetween
