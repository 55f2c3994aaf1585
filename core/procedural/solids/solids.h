#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

enum class SolidOperation : std::uint8_t { Union, Intersection, Difference };

/// Of two closed meshes, and closed itself. Faces keep their normals and UVs, and those of the second have their
/// material slots moved on by `slotShift`. Points move by up to a millionth of the whole size, and by twice that to
/// line up with others.
Mesh combined(const Mesh& first, const Mesh& second, SolidOperation operation, int slotShift = 0);

} // namespace inbetween
