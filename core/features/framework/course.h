#pragma once

#include "core/base/shared.h"
#include "core/math/rail.h"

namespace inbetween {

/// A path as it lies in the world at one moment.
struct Course {
    /// An orientation set at a point, whose -Z is forward.
    struct Facing {
        double distance;
        Quat rotation;
    };

    Shared<Rail> rail;
    std::vector<int> pointIds{}; ///< Of the point at each whole parameter. Empty for a path that is not led by points.
    std::vector<Facing> facings{}; ///< In order of distance.

    /// Passes smoothly through the facings, of which there must be some.
    Quat facingAt(double distance) const;
};

/// A spline in the world, measured now or a short while ago. Throws an Error if it has no length.
Shared<Rail> railOf(const Spline& spline);

} // namespace inbetween
