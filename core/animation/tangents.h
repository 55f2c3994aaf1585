#pragma once

#include "core/animation/curve.h"

namespace inbetween {

/// Whether a key's slopes are its own, and not worked out from its neighbours.
constexpr bool isHandSet(Tangents tangents) {
    return tangents == Tangents::Aligned || tangents == Tangents::Broken;
}

/// The straight line between two neighbouring keys.
struct Chord {
    double duration = 0;
    double rise = 0;

    double slope() const { return rise / duration; }
};

/// Works out one key's slopes, unless they are set by hand.
void setSlopes(Key& key, const Chord& before, const Chord& after);

/// Works out the slopes of every key whose handles are not set by hand. The ends of a repeating curve see their
/// neighbours across the seam.
void refreshTangents(Curve& curve);

} // namespace inbetween
