#pragma once

#include "core/base/error.h"
#include "core/document/document.h"

namespace inbetween {

/// Mends what ties a project's parts together, once each part has been read, and says what was done.
/// Throws an Error for a loop of objects, or past a limit.
void repairReferences(Document& document, Warnings& warnings);

} // namespace inbetween
