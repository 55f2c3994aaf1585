#pragma once

#include "core/base/error.h"
#include "core/document/document.h"

#include <functional>

namespace inbetween {

// Overrides and solos are temporary aids to editing. Renders, exports and bakes ignore them.

/// The document with every clip playing its keys.
Document withKeysAlone(Document document);

/// Runs an edit with the same set aside, and then puts it back.
void editKeysAlone(Document& document, const std::function<void()>& edit);

/// Sentences on what `withKeysAlone` takes out of these clips, and on the keys in them that are muted.
Warnings describeSetAside(const Document& document, std::span<const ClipId> clips);

} // namespace inbetween
