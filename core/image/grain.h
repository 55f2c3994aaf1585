#pragma once

#include "core/image/image.h"

namespace inbetween {

/// A camera's noise, in sRGB from 0 to 1. It is two fields of Gaussian noise: one that differs in each pixel, and one
/// that is shared by each two by two, as demosaicing and compression leave it.
struct Grain {
    Mat3 fine = Mat3::Zero(); ///< Each takes three unit normal numbers to a colour.
    Mat3 coarse = Mat3::Zero();

    Vec3 at(int x, int y, std::uint32_t seed) const;
};

/// From the diagonal Haar coefficients (Donoho and Johnstone 1994) of the flatter parts of a picture of linear light.
Grain measureGrain(const Raster<Vec3>& light);

} // namespace inbetween
