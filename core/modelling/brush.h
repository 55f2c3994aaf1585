#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

enum class BrushMode : std::uint8_t { Add, Remove, Smooth };

/// Raises each point's coverage, from 0 to 1, to at least that of a soft round brush.
void coverAround(std::span<float> cover, std::span<const Vec3> points, const Vec3& centre, float radius,
                 float strength);

/// Gives each point the greater of its own cover and its mirror image's.
void mirrorCover(std::span<float> cover, const Mesh& mesh, int axis);

/// Linear colours from blue at 0, through green, to red at 1.
Vec3 heatColour(float weight);

/// Weights, one for each point, after a stroke.
std::vector<float> brushed(const Mesh& mesh, std::span<const float> weights, std::span<const float> cover,
                           BrushMode mode);

} // namespace inbetween
