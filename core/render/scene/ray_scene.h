#pragma once

#include "core/render/scene/shot_meshes.h"

#include <array>
#include <memory>
#include <optional>
#include <span>

namespace inbetween {

/// A stretch of a ray, at a time within the shot.
struct RaySegment {
    Ray ray;
    float time = 0;
    float from = 0;
    float to = std::numeric_limits<float>::infinity();
    bool isFromCamera = false; ///< It then passes through the backs of one-sided materials.
};

struct Hit {
    std::uint32_t shotMesh;
    std::uint32_t primitive; ///< A triangle, or a point of a cloud.
    Vec2 weights;            ///< Of the triangle's second and third corner.
    float distance;
};

/// Finds where rays meet a shot's meshes. From one shot to the next, a mesh that stands still is left alone, one that
/// only moves keeps its tree, and one that deforms has it refitted. Points of a cloud are small balls.
class RayScene {
public:
    RayScene();
    ~RayScene();
    RayScene(const RayScene&) = delete;
    RayScene& operator=(const RayScene&) = delete;

    void show(std::span<const ShotMesh> shotMeshes);
    /// How many meshes' trees have been built from nothing.
    std::size_t treesBuilt() const;
    /// How many times a mesh has been put in the scene, or moved in it.
    std::size_t meshesPlaced() const;

    static constexpr std::size_t packetSize = 16;
    using Hits = std::array<std::optional<Hit>, packetSize>;

    /// These are safe from many threads.
    std::optional<Hit> intersect(const RaySegment& probe) const;
    /// For up to `packetSize` rays, which is quicker if they run close together.
    Hits intersect(std::span<const RaySegment> probes) const;
    bool blocked(const RaySegment& probe) const;

private:
    struct Embree;
    std::unique_ptr<Embree> embree_;
};

} // namespace inbetween
