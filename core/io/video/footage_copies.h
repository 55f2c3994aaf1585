#pragma once

#include "core/document/document.h"

namespace inbetween {

/// Copies all the footage that a project links into a folder, and gives a project that links the copies.
Document withFootageCopied(Document document, const std::filesystem::path& folder);

} // namespace inbetween
