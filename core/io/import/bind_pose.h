#pragma once

#include "core/document/document.h"

namespace inbetween {

/// A file may leave its joints in any pose. This makes those of each skin rest where they were bound.
void restAtBindPose(Document& document);

} // namespace inbetween
