#pragma once

#include "core/render/scene/shot.h"

#include <vector>

namespace inbetween {

/// A mesh that shows in a shot.
struct ShotMesh {
    std::vector<const PlacedObject*> moments; ///< Just one, unless it moves or deforms while the shutter is open.
    bool deforms = false;

    const PlacedObject& object() const { return *moments.front(); }
    const Mesh& mesh() const { return *object().mesh; }
    bool isStill() const { return moments.size() == 1; }
    Affine worldAt(float time) const;
    /// In its own space.
    Vec3 pointAt(std::size_t corner, float time) const;
    Vec3 normalAt(std::size_t corner, float time) const;
    /// The two ends of a particle in the world at one of the moments. They are the same unless it is a streak.
    std::array<Vec3, 2> grainAt(std::size_t point, std::size_t moment) const;
};

/// They point into the shot. A mesh whose faces change while the shutter is open keeps its first shape.
std::vector<ShotMesh> propsOf(const Shot& shot);

} // namespace inbetween
