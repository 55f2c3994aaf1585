#pragma once

#include "core/math/types.h"

namespace inbetween {

/// Light arriving at a point from one direction.
struct LightSample {
    Vec3 direction;
    float distance;
    Vec3 light;    ///< Already divided by the density of the sample.
    float density; ///< Per solid angle. Infinite for a lamp of no size, which bounced rays never meet.
};

} // namespace inbetween
