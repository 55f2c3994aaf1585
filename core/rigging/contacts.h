#pragma once

#include "core/math/types.h"

#include <span>
#include <vector>

namespace inbetween {

/// A run of frames on which a foot is on the ground. Both ends are included.
struct Contact {
    std::size_t first;
    std::size_t last;
    Vec3 anchor = Vec3::Zero(); ///< Where it is on average.
    float slide = 0;            ///< The level distance that it travels meanwhile.
};

/// A foot is in contact while it is near its lowest height, and slow compared with its usual swing. Given the heights
/// of its sole, a foot that rolls on one spot with the sole at a steady height is in contact too.
std::vector<Contact> findContacts(std::span<const Vec3> foot, float legLength, double fps,
                                  std::span<const float> sole = {});

/// For each frame, the move that holds the foot on its anchors. Off the ground, it fades over `ease` frames.
std::vector<Vec3> lockingShifts(std::span<const Vec3> foot, std::span<const Contact> contacts, std::size_t ease);

/// How far the top of a leg must come down for its ankle to reach a place.
float dropToReach(const Vec3& top, const Vec3& ankle, const Vec3& place, float legLength);
/// For each frame, at least its own value and a fading share of those up to `ease` frames away.
std::vector<float> spreadPeaks(std::span<const float> values, int ease);

/// How far the ground runs back under a walk on the spot in a frame: the usual move of whichever foot is lowest. It is
/// zero for feet that stand or travel. Each foot has a place for each frame.
Vec3 beltStep(std::span<const std::vector<Vec3>> feet, float legLength, double fps);

} // namespace inbetween
