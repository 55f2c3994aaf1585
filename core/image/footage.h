#pragma once

#include "core/image/picture.h"

namespace inbetween {

/// A still picture, or a video as one picture for each of its frames.
struct Footage {
    std::string name;
    std::vector<Shared<Picture>> frames; ///< Never empty.
    double fps = 24;
    float aspect = 1; ///< Width over height.
};

} // namespace inbetween
