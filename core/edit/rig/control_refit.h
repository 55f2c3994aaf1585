#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"

namespace inbetween {

/// Puts a rig's controls where its joints now rest, and works out afresh how each holds its joint. Keys stay.
void refitControls(Document& document, const Request& request, ObjectId character);

/// Before objects are deleted: frees the joints of each rig whose master is among or under them. Throws an Error for a
/// control whose master stays, since the rest of its rig needs it.
void releaseControls(Document& document, std::span<const ObjectId> objects);

} // namespace inbetween
