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

/// Tracks by a name that no other track has while the program runs. They point into the document.
using NamedTracks = std::map<std::string, const Track*>;

/// A project's text in pieces, for those who keep its large parts apart.
struct ProjectParts {
    std::string head;     ///< All that comes before the arrays.
    ProjectArrays arrays; ///< They point into the document.
};

/// `hashes` spares reading arrays that an earlier call has met. Given `apart`, it lists the tracks there, and the head
/// has their names in place of their curves.
ProjectParts projectParts(const Document& document, ArrayHashes& hashes, NamedTracks* apart = nullptr);
std::string curvesText(const Track& track);
/// Puts the text of the curves back into a head, and takes it out of the arrays, where it lies under each track's name.
void restoreCurves(ProjectParts& parts);
std::string projectText(ProjectParts parts);

/// The same document always gives the same text.
std::string projectText(const Document& document);

/// A bad value is replaced or left out, and reported in `warnings`. Throws an Error for text that is no project, is
/// of a later version, or holds a loop.
Document parseProject(std::string_view text, Warnings& warnings);

} // namespace inbetween
