#pragma once

#include "core/document/hierarchy.h"
#include "core/features/crowds/gaits.h"

namespace inbetween {

/// All that makes up a character, given any of its objects: what hangs together with that, is skinned to those, or is
/// named by them. Parents come first.
ObjectIds familyOf(const Document& document, ObjectId character);

/// The gaits in those of a character's clips that end in the pose that they start in. Their speeds are measured from
/// how its lowest points move, so they may travel or stay on the spot. It is remembered. Throws an Error if none walks.
Shared<Gaits> sampledGaits(const Document& document, ObjectId character);

} // namespace inbetween
