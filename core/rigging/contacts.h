#pragma once

#include "core/math/types.h"

#include <span>
#include <vector>

namespace inbetween {

/// A run of frames on which a foot is on the ground. Both ends are included.
struct Contact {
    std::size_t first;
    std::size_t last;
    Vec3 anchor; ///< Where it is on average.
    float slide; ///< The level distance that it travels meanwhile.
};

/// A foot is in contact while it is near its lowest height, and slow compared with its usual swing. Given the heights
/// of its sole, a foot that rolls on one spot with the sole at a steady height is in contact too.
std::vector<Contact> findContacts(std::span<const Vec3> foot, float legLength, double fps,
                                  std::span<const float> sole = {});

/// For each frame, the move that holds the foot on its anchors. Off the ground, it fades over `ease` frames.
std::vector<Vec3> lockingShifts(std::span<const Vec3> foot, std::span<const Contact> contacts, std::size_t ease);

} // namespace inbetween
