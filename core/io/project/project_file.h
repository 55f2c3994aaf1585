#pragma once

#include "core/base/error.h"
#include "core/document/document.h"

// docs/project-format.md describes the format.

namespace inbetween {

constexpr int projectVersion = 1;

/// The same document always gives the same text.
std::string projectText(const Document& document);

/// A bad value is replaced or left out, and reported in `warnings`. Throws an Error for text that is no project, is
/// of a later version, or holds a loop.
Document parseProject(std::string_view text, Warnings& warnings);

} // namespace inbetween
