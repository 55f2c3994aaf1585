#pragma once

#include "core/render/scene/lit_scene.h"

#include <optional>

namespace inbetween {

/// The exit point of a subsurface random walk.
struct Surfacing {
    SurfacePoint point; ///< It faces outward, and is white and matt.
    Vec3 weight;
};

/// A random walk under the surface of a mesh, whose scattering is chosen so that a thick slab shows the point's colour
/// (Chiang, Kutz and Burley 2016). Other meshes do not stop it. Nothing if the light is absorbed.
std::optional<Surfacing> walkUnder(const LitScene& scene, const SurfacePoint& entry, std::uint32_t shotMesh, float time,
                                   Sampler& sampler);

} // namespace inbetween
