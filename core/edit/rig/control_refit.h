#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"

namespace inbetween {

/// Puts a rig's controls where its joints now rest, and works out afresh how each holds its joint. Keys stay.
void refitControls(Document& document, const Request& request, ObjectId character);

} // namespace inbetween
