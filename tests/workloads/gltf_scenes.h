#pragma once

#include <string>

namespace inbetween {

// Each gives the bytes of a GLB file, so that Blender can be given the same work.

/// They share one mesh, and each has 25 cubic keys of position, rotation and scale.
std::string keyedCubes(int count);

/// Each has 19 joints, 3,288 skinned vertices and 48 keys of position, rotation and scale on every joint.
std::string walkers(int count);

/// One mesh with normals and UVs, of twice `side` squared triangles.
std::string hillside(int side);

} // namespace inbetween
