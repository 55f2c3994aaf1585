#pragma once

#include "core/features/paths/path.h"

namespace inbetween {

// Paths that are worked out from other objects, again whenever those change.

/// The settings of a path on a floor plan.
struct OnFloor {
    Vectors points{};
    ObjectList walls{}; ///< Paths, and meshes that are sliced.
    float sliceHeight = 0.5F;
    float rounding = 1;
};

/// A loop at a fixed distance from the walls.
struct OffsetPath : OnFloor {
    float distance = 0.5F;

    Course trace(const FeatureContext& context) const;
    static Schema describe();
};

/// A route that keeps to the middle between the walls.
struct SkeletonRoute : OnFloor {
    float clearance = 0.25F;

    Course trace(const FeatureContext& context) const;
    static Schema describe();
};

enum class SurfaceWay : std::uint8_t { AlongEdges, PlaneSection };

/// A route over a mesh.
struct SurfaceRoute {
    Vectors points{};
    ObjectId mesh{};
    SurfaceWay way = SurfaceWay::AlongEdges;

    Course trace(const FeatureContext& context) const;
    static Schema describe();
};

} // namespace inbetween
