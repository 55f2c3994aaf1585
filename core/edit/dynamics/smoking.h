#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Adds a source of smoke or of flame: a new ball, or the faces of a mesh. Unless it is in a box of smoke, it gets one.
/// Gives that box.
ObjectId addSmoke(Document& document, const EditContext& context, bool burns, ObjectId mesh);

} // namespace inbetween
