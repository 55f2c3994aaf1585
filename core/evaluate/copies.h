#pragma once

#include "core/evaluate/frame.h"
#include "core/features/simulation/particle_look.h"

namespace inbetween {

/// Adds to a frame a copy of an object, and of the meshes under it, for each particle of an emitter. Throws an Error if
/// there is nothing to copy, or after adding as many as are allowed.
void addCopies(Frame& frame, const PlacedObject& emitter, ObjectId original);

} // namespace inbetween
