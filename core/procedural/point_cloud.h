#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// Points that lie on a surface, with no normals.
class PointCloud {
public:
    /// Throws an Error unless there are four or more, spread apart.
    explicit PointCloud(std::vector<Vec3> points);

    const Box& bounds() const { return bounds_; }
    /// The side of the square of surface that each point has to itself.
    float spacing() const { return spacing_; }

    /// A closed surface: what a ball cannot reach as it rolls over the points from outside, drawn onto the planes that
    /// fit them. `bridge` is the ball's radius, in spacings. A cloud with wider holes, such as a scan of one side,
    /// gives a thin shell. `cells` is the most along its longest side.
    Mesh surface(int cells, float bridge) const;

private:
    std::vector<Vec3> points_;
    Box bounds_;
    float spacing_ = 0;
};

} // namespace inbetween
