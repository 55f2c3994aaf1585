#pragma once

#include "core/image/image.h"

namespace inbetween {

/// A rendered frame and its passes, all of one size.
struct Film {
    Raster<Vec3> light;
    Raster<Vec3> albedo;
    Raster<Vec3> normal; ///< In the world.
    Raster<float> depth; ///< Along the camera's axis, to the nearest surface; infinite where there is none.
};

} // namespace inbetween
