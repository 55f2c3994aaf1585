#pragma once

#include "core/procedural/loft.h"

namespace inbetween {

/// A closed mesh as rings along an axis, each with a point in every direction from its middle.
struct Slices {
    /// Throws `NotStarShaped`.
    Slices(const Mesh& mesh, int across, int slices, int rays);

    int axis;
    int directions;
    std::vector<Vec3> points;
};

/// A section is not star-shaped about its centroid.
struct NotStarShaped : std::exception {
    explicit NotStarShaped(float share) : along(share) {}
    float along; ///< From 0 at the mesh's low end to 1.
};

/// Both must have the same numbers of slices and of points.
Mesh blendedSlices(const Slices& first, const Slices& second, float amount, const Vec3& shift);

/// Blends closed outlines. Points are matched by fraction of arc length, from the start that minimises their travel.
Polyline blendedOutlines(const Outline& first, Outline second, double amount);

} // namespace inbetween
