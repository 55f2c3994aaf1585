#pragma once

#include "core/document/document.h"
#include "core/evaluate/frame.h"

namespace inbetween {

/// The control that now moves the part of a mesh at a place in the world. For a limb in IK that is its target,
/// or the pole from the upper bone. For an eye it is the gaze. Null if no rig moves it.
ObjectId controlOfFlesh(const Document& document, const Frame& frame, ObjectId mesh, const Vec3& place);

} // namespace inbetween
