#pragma once

#include "core/base/error.h"
#include "core/document/document.h"
#include "core/edit/context.h"

namespace inbetween {

/// Throws an Error if an edit has made a loop or passed a limit. Every edit ends with it.
void checkEdit(const Document& document, const EditContext& context, const Document& before);

/// Empties every property, cut and shot's camera that names an object which is not there, and says which. A list keeps
/// its length.
Warnings clearDanglingReferences(Document& document);

} // namespace inbetween
