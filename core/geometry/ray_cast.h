#pragma once

#include "core/geometry/mesh.h"

#include <optional>

namespace inbetween {

/// Whether the half-line from `origin` along `direction` meets a box.
bool meetsBox(const Vec3& origin, const Vec3& direction, const Box& box);

/// How many times `direction` fits between `origin` and the nearest face, from either side. It tries every
/// triangle, which suits one ray for a click.
std::optional<float> nearestHit(const Mesh& mesh, const Vec3& origin, const Vec3& direction);

} // namespace inbetween
