#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// Cuts each face of n corners into n - 2 triangles by clipping ears, so that concave faces keep their outline.
std::vector<Triangle> triangulate(const Mesh& mesh);

} // namespace inbetween
