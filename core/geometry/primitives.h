#pragma once

#include "core/geometry/mesh.h"

/// Welded meshes with UVs, centred on the origin with Y up. Faces are quads, except for the triangles that meet at
/// a pole, a tip or the middle of a cap.
namespace inbetween {

Mesh planeMesh(float width, float depth, int divisions);
Mesh boxMesh(const Vec3& size, int divisions);
Mesh sphereMesh(float radius, int segments, int rings);
Mesh cylinderMesh(float radius, float height, int segments, int rings);
Mesh coneMesh(float radius, float height, int segments, int rings);
Mesh torusMesh(float radius, float tubeRadius, int segments, int sides);

} // namespace inbetween
