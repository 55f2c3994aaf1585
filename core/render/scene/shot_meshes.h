#pragma once

#include "core/base/memo.h"
#include "core/render/scene/shot.h"

#include <vector>

namespace inbetween {

/// A mesh, one instance of a mesh, a cloud of particles or some strands, that shows in a shot.
struct ShotMesh {
    std::vector<PlacedObject> moments; ///< Just one, unless it moves or deforms while the shutter is open.
    bool deforms = false;
    const PlacedStandIn* standIn = nullptr; ///< The shot's, if the mesh stands for something real.

    const PlacedObject& object() const { return moments.front(); }
    const Mesh& mesh() const { return *object().mesh(); }
    /// Null for a mesh.
    const ParticleCloud* particles(std::size_t moment = 0) const {
        return moments[moment].geometry.as<ParticleCloud>();
    }
    const Strands* strands() const { return object().geometry.as<Strands>(); }
    bool isStill() const { return moments.size() == 1; }
    Affine worldAt(float time) const;
    /// In its own space.
    Vec3 pointAt(std::size_t corner, float time) const;
    Vec3 normalAt(std::size_t corner, float time) const;
    /// The two ends of a particle in the world at one of the moments. They are the same unless it is a streak.
    std::array<Vec3, 2> particleEndsAt(std::size_t point, std::size_t moment) const;
    Vec3 strandPointAt(std::size_t point, std::size_t moment) const;
};

/// Of its shape and its place at each moment.
Fingerprint fingerprintOf(const ShotMesh& shotMesh);

/// A mesh whose faces change while the shutter is open keeps its first shape.
std::vector<ShotMesh> shotMeshesOf(const Shot& shot);

} // namespace inbetween
