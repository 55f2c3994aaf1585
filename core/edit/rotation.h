#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Changes how an object's rotation is held. Its pose stays the same at every key of every clip, and when it has none.
void setRotationMode(Document& document, ObjectId object, RotationMode mode);

} // namespace inbetween
