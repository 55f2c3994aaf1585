#pragma once

#include "core/evaluate/frame.h"

namespace inbetween {

/// Moves a camera, without turning it, to where it sees all the points with a margin around them.
PlacedCamera framed(PlacedCamera camera, std::span<const Vec3> points, float aspect);

/// A three-quarter view of everything that a clip shows over its range, for a scene that has no camera.
PlacedCamera cameraForWholeClip(const Document& document, ClipId clip, float aspect);

} // namespace inbetween
