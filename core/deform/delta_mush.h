#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// Delta Mush (Mancewicz, Derksen, Rijpkema and Wilson 2014). Smoothing a deformed mesh takes out the creases of its
/// skinning, and its detail too. So the detail that the same smoothing takes from the mesh at rest is kept in each
/// point's tangent frame, and is put back.
class MushDetail {
public:
    /// `rest` has a place for each of the mesh's points.
    MushDetail(const Mesh& mesh, std::span<const Vec3> rest, int rounds);

    void apply(std::span<Vec3> points) const;

private:
    std::vector<Vec3> smoothed(std::span<const Vec3> points) const;
    Mat3 frameAt(std::span<const Vec3> smooth, std::size_t point) const;
    /// The distances from some of the points to a neighbour.
    std::vector<float> gauges(std::span<const Vec3> smooth) const;

    Groups wings_;             ///< For each corner at a point, the next point of its face and then the one before.
    std::vector<bool> pinned_; ///< Smoothing would pull an open edge inward.
    int rounds_;
    std::vector<Vec3> deltas_;
    std::vector<float> restGauges_;
};

} // namespace inbetween
