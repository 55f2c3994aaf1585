#pragma once

#include "core/math/types.h"

#include <array>

namespace inbetween {

/// The ends of two lines in a picture, along edges that are parallel in the scene.
using ParallelLines = std::array<Vec2, 4>;

struct MatchedView {
    Quat rotation;
    float focalLength;
    bool foundFocalLength;
};

/// A camera from two directions that are at right angles (Caprile and Torre 1990). The first is the world's X, and the
/// second is its Y if `isUpright` and else its Z. Where a pair of lines does not converge, the picture does not show
/// the focal length, which is then `assumed`, as it is if that `isKnown`. Throws an Error if no camera would see the
/// lines so.
MatchedView viewFromLines(const ParallelLines& across, const ParallelLines& other, bool isUpright, float assumed,
                          bool isKnown = false);

} // namespace inbetween
