#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

struct SlabShape {
    float size = 1;  ///< Multiplies the outlines.
    float depth = 0; ///< With none, it is one flat face.
    float bevel = 0; ///< It grows outward from the outlines, so that no thin stroke is eaten away.
    int bevelSteps = 3;
};

/// A closed solid between Z at zero and at minus its depth, from rings as `outlinesOfText` gives them. Rings that
/// overlap are united, and those inside others are holes.
Mesh slabOf(std::span<const Vec4> rings, const SlabShape& shape);

} // namespace inbetween
