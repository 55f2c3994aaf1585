#pragma once

#include "core/geometry/mesh.h"
#include "core/math/polyline.h"
#include "core/math/rail.h"
#include "core/procedural/assembly.h"

namespace inbetween {

/// A place on a surface.
struct Spot {
    Vec3 point;
    Vec3 normal;
};

/// Up to `count` places, spread evenly by area over the parts that `allows` accepts. A greater count keeps those of a
/// lesser. They are chosen on `rest`, which has the same triangles, and so ride on the mesh as it bends.
std::vector<Spot> spotsOn(const Piece& piece, const Mesh& rest, int count, int seed,
                          const std::function<bool(const Spot&)>& allows);

/// Evenly spaced points along a path.
Polyline tracedPlan(const Rail& rail);
/// The point of a line that is nearest as seen from above.
Vec3 nearestInPlan(std::span<const Vec3d> line, const Vec3& place);

} // namespace inbetween
