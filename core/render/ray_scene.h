#pragma once

#include "core/evaluate/frame.h"

namespace inbetween {

struct Hit {
    const PlacedObject* object;
    std::uint32_t primitive; ///< A triangle, or a point of a cloud.
    Vec2 weights;            ///< Of the triangle's second and third corner.
    float distance;
};

/// Finds where rays meet a frame's visible meshes. Each mesh's tree is kept for as long as frames go on using it.
/// Points of a cloud are small balls.
class RayScene {
public:
    RayScene();
    ~RayScene();
    RayScene(const RayScene&) = delete;
    RayScene& operator=(const RayScene&) = delete;

    /// The frame must outlive the rays that are cast at it.
    void show(const Frame& frame);

    /// Safe from many threads.
    std::optional<Hit> intersect(const Ray& ray, float from, float to) const;
    bool blocked(const Ray& ray, float distance) const;

private:
    struct Embree;
    std::unique_ptr<Embree> embree_;
};

} // namespace inbetween
