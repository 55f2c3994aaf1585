#pragma once

#include "core/base/progress.h"
#include "core/render/methods/surfel_cloud.h"

#include <vector>

namespace inbetween {

/// The bounced light on all that a film sees, mirrors included. It is gathered from a cloud of surfels on a grid of
/// pixels: a coarse one where the light is even, and a fine one at edges and in creases.
class BounceMap {
public:
    /// For a region of a film of some size. Throws Cancelled when asked to.
    BounceMap(const LitScene& scene, const Eigen::Vector2i& size, const Eigen::AlignedBox2i& region,
              const Progress& progress);

    /// For a white, matt surface at a point that is seen at a pixel.
    Vec3 at(const Vec2& pixel, const SurfacePoint& point) const;

private:
    struct Reading {
        Vec3 position;
        Vec3 normal;
        Vec3 light;
    };
    /// One for each surface that is seen at a node of the grid.
    using Readings = std::vector<Reading>;

    const Readings& readingsAt(const Eigen::Array2i& node) const { return nodes_[node.y() * counts_.x() + node.x()]; }
    /// How many nodes there are to a metre.
    float finenessAt(const SurfacePoint& point) const;
    /// From 1 for the same surface, toward zero for another.
    static float likeness(const Reading& reading, const SurfacePoint& point, float fineness);
    /// The mean of the nodes round this one on the grid before, if they agree.
    std::optional<Vec3> between(const Eigen::Array2i& node, int stride, const SurfacePoint& point) const;

    const LitScene* scene_;
    float spacing_; ///< Pixels.
    float height_;  ///< Of the film, in spacings.
    Vec2 origin_;
    Eigen::Array2i counts_;
    std::vector<Readings> nodes_;
};

} // namespace inbetween
