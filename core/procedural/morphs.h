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

/// Some of a section cannot be seen from its middle.
struct NotStarShaped : std::exception {
    explicit NotStarShaped(float share) : along(share) {}
    float along; ///< From 0 at the mesh's low end to 1.
};

/// They must have been cut alike.
Mesh blendedSlices(const Slices& first, const Slices& second, float amount, const Vec3& shift);

/// Of closed outlines. Each point of either goes to the place as far round the other, from the start that makes them
/// travel least.
Polyline blendedOutlines(const Outline& first, Outline second, double amount);

} // namespace inbetween
