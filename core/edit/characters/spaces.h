#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"

namespace inbetween {

/// Makes a control go along with an object, or with the world for the null id, and keeps where it is: from now until
/// its next switch, or on each frame of a range.
void switchSpace(Document& document, const EditContext& context, ObjectId control, ObjectId followed,
                 const std::optional<FrameRange>& range = {});

} // namespace inbetween
