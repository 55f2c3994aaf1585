#pragma once

#include "core/math/rail.h"
#include "ui/viewport/view/view.h"

namespace inbetween {

/// The curve, in the world.
void addRail(Strokes& strokes, const Rail& rail, const Vec4& ink, float width);

/// An arrowhead in the overlay at the end of a curve, which shows the way that it runs.
void addArrowhead(Strokes& overlay, const View& view, const Rail& rail, const Vec4& ink);

struct RailPick {
    double distance; ///< Along the curve.
    float gap;       ///< Pixels.

    bool isHit() const { return gap < 7; }
};

/// The place on a curve that shows nearest to a pixel.
RailPick pickRail(const View& view, const Rail& rail, const Vec2& pixel);

} // namespace inbetween
