#pragma once

#include "core/base/error.h"
#include "core/base/revision_cache.h"
#include "core/document/document.h"

// docs/project-format.md describes the format.

namespace inbetween {

constexpr int projectVersion = 1;

/// Each array's bytes, by the name that it is saved under.
using ProjectArrays = std::map<std::string, std::string_view>;
using ArrayHashes = RevisionCache<std::string>;

/// A project's text in pieces, for those who keep its arrays apart.
struct ProjectParts {
    std::string head;     ///< All that comes before the arrays.
    ProjectArrays arrays; ///< They point into the document.
};

/// `hashes` spares reading arrays that an earlier call has met.
ProjectParts projectParts(const Document& document, ArrayHashes& hashes);
std::string projectText(ProjectParts parts);

/// The same document always gives the same text.
std::string projectText(const Document& document);

/// A bad value is replaced or left out, and reported in `warnings`. Throws an Error for text that is no project, is
/// of a later version, or holds a loop.
Document parseProject(std::string_view text, Warnings& warnings);

} // namespace inbetween
