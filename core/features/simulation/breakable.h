#pragma once

#include "core/dynamics/rigid/fracture.h"
#include "core/features/framework/deformer.h"

namespace inbetween {

/// Lets its object's rigid body break. Once it has, the mesh is that of the pieces.
struct Breakable : FractureSettings {
    static constexpr bool isDynamic = true;

    static Geometry remesh(const DeformContext& context);
    static Schema describe();
};

} // namespace inbetween
