#pragma once

#include "core/tracking/tracks.h"

#include <span>

// Each of these gives a turn, a scale and a shift that take a solution into the world.

namespace inbetween {

/// Puts the floor that most points lie on at a height of zero, under a camera that is held at eye level. With no such
/// floor, the camera is taken to have been upright on the whole.
Affine guessedLevelling(const CameraSolution& solution);

/// Puts three points on the floor, with the first at the origin, the second along X, and `eye` above. Throws an Error
/// if they lie in a line.
Affine levellingByFloor(std::span<const Vec3, 3> points, const Vec3& eye);

/// Puts a solution's first view where it was before, at the scale that its points had.
Affine levellingLike(const CameraSolution& solution, const Affine& firstView,
                     std::span<const std::optional<Vec3>> points);

void transform(CameraSolution& solution, const Affine& similarity);

} // namespace inbetween
