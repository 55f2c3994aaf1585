#pragma once

#include "core/animation/curve.h"

namespace inbetween {

/// Whether a key's slopes are its own, and not worked out from its neighbours.
constexpr bool isHandSet(Tangents tangents) {
    return tangents == Tangents::Aligned || tangents == Tangents::Broken;
}

/// Works out the slopes of every key whose handles are not set by hand. The ends of a repeating curve see their
/// neighbours across the seam.
void refreshTangents(Curve& curve);

} // namespace inbetween
