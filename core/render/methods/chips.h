#pragma once

#include "core/render/scene/lit_scene.h"

#include <array>
#include <functional>

namespace inbetween {

/// A triangle of a mesh, or a part of one, as the shutter opens.
struct Chip {
    std::uint32_t triangle;
    std::array<Vec3, 3> corners; ///< In the world.
    std::array<Vec2, 3> weights; ///< Of its corners, as a Hit has them.

    Vec3 centre() const { return (corners[0] + corners[1] + corners[2]) / 3; }
    /// Its normal, times its area.
    Vec3 face() const { return (corners[1] - corners[0]).cross(corners[2] - corners[0]) / 2; }
};

/// The scale of detail at a place, in metres: half the picture's height there, and more outside the view.
/// It depends on the camera alone, so that what is spread by it stays put while other things move.
float remoteness(const PlacedCamera& camera, const Vec3& place);

/// Cuts the triangles of a mesh whose material is `wanted`, until no edge is longer than `fineness` times its
/// remoteness.
void forEachChip(const LitScene& scene, const ShotMesh& shotMesh, bool (*wanted)(const Material&), float fineness,
                 const std::function<void(const Chip&)>& visit);

} // namespace inbetween
