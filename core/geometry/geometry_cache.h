#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// What an object shows at one time. It is a mesh, copies of that mesh, or else particles.
struct CacheSample {
    double time = 0;
    Shared<Mesh> mesh{};       ///< Neighbours that have the same faces share it.
    Buffer<Vec3> points{};     ///< In place of the mesh's own, or those of particles.
    Buffer<Affine> placings{}; ///< Of the copies.
    // As a `ParticleCloud` has them.
    Buffer<Vec3> colours{};
    Buffer<float> radii{};
    Buffer<float> opacities{};
    Buffer<Vec3> tails{};
};

/// Geometry that was recorded over time.
struct GeometryCache {
    std::vector<CacheSample> samples; ///< In order, and never empty.
    bool isInstanced = false;         ///< A sample without placings then shows nothing.
};

/// Every cache that is read passes through here. Throws an Error if its arrays do not fit together.
Shared<GeometryCache> checkedCache(GeometryCache cache);

std::size_t bytesOf(const GeometryCache& cache);

} // namespace inbetween
