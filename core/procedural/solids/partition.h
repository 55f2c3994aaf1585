#pragma once

#include "core/geometry/box_tree.h"
#include "core/procedural/solids/exact.h"

namespace inbetween {

/// A triangle of a solid, on the grid.
struct Facet {
    std::array<GridPoint, 3> corners;
    ExactPlane plane = ExactPlane::through(corners[0], corners[1], corners[2]);

    Box box() const;
    ExactPlane fence(int corner) const { return plane.fence(corners[corner], corners[(corner + 1) % 3]); }
};

/// A convex part of a facet that no face of another solid passes through.
struct ConvexFragment {
    std::vector<Vec3d> corners;
    /// The other solid's winding numbers just in front of it, and just behind it.
    int front = 0;
    int back = 0;
    bool isShared = false; ///< It lies in a face of the other solid.
};

/// A closed surface that cuts the faces of others.
class Cutter {
public:
    /// They must outlive it. Those with no area are passed over.
    explicit Cutter(std::span<const Facet> facets);

    /// The leaves of a BSP tree (Thibault and Naylor 1987) over the faces that cross a facet. A tree for each facet
    /// splits far less than one for the whole solid would.
    std::vector<ConvexFragment> shardsOf(const Facet& facet) const;

private:
    struct Leaf;

    ConvexFragment judged(const Leaf& leaf, const ExactPlane& plane) const;

    std::span<const Facet> facets_;
    BoxTree tree_;
};

} // namespace inbetween
