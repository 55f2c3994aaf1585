#pragma once

#include "core/subdivision/subdivision.h"

namespace inbetween {

// Each adds levels to a refinement whose mesh starts as the cage, and leaves the child's creases in it.

/// `corners` are points that stay where they are.
void refineWithOpenSubdiv(Refinement& refinement, const SubdivisionRules& rules, std::span<const int> corners);
void addDooSabinLevel(Refinement& refinement, bool keepsCorners);
void addButterflyLevel(Refinement& refinement);

/// The last two schemes keep a crease sharp for a whole number of levels.
constexpr bool actsSharp(float sharpness) {
    return sharpness >= 0.5F;
}

constexpr float childSharpness(float sharpness) {
    return sharpness >= Crease::permanent ? sharpness : std::max(sharpness - 1, 0.0F);
}

} // namespace inbetween
