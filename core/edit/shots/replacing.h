#pragma once

#include "core/base/error.h"
#include "core/edit/context.h"

namespace inbetween {

/// Puts a new link in the place of a link or of a character, and gives its root. A character's animation moves to the
/// new one by role, and whatever hung from it, or followed it, goes over too. Anything else keeps its keys by name.
ObjectId replaceByLink(Document& document, ObjectId object, const Shared<LinkSource>& source, ProgressSpan progress,
                       Warnings& warnings);

} // namespace inbetween
