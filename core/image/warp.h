#pragma once

#include "core/image/image.h"
#include "core/math/types.h"

#include <span>

namespace inbetween {

// Places here are UVs, with (0, 0) at a picture's top left. Each pair is a place in the first picture, and then the
// place of the same feature in the second.

/// A grid over the in-between picture. Each node holds the pair of source places that are sampled there.
using Warp = Raster<Vec4>;

struct LinePair {
    Vec4 from;
    Vec4 to;
};

/// Field morphing: each line pulls the picture with a weight that grows with its length and falls with distance (Beier
/// and Neely 1992).
Warp warpByLines(std::span<const LinePair> lines, float amount, int width, int height);

/// The pairs of a net are joined by Catmull-Rom splines (Wolberg 1990).
Warp warpByNet(const Raster<Vec4>& net, float amount, int width, int height);

/// Between the pairs of a net. `place` counts its cells.
Vec4 pairInNet(const Raster<Vec4>& net, const Vec2& place);

/// Warps both pictures, and dissolves from the first to the second.
Pixels morphed(const Pixels& first, const Pixels& second, const Warp& warp, float dissolve, int width, int height);

/// Halved until its longer side is less than twice `side`.
Pixels shrunkToward(Pixels pixels, int side);

} // namespace inbetween
