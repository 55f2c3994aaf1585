#pragma once

#include "core/base/error.h"
#include "core/base/revision_cache.h"
#include "core/document/document.h"
#include "core/io/project/editor_state.h"

// docs/project-format.md describes the format.

namespace inbetween {

constexpr int projectVersion = 2;
/// A project's backups lie in a folder beside it, which has its name and this.
constexpr const char* backupFolderEnding = ".backups";

class LinkReader;

/// All that a project file holds.
struct SavedProject {
    Document document;
    std::optional<EditorState> editor{};
};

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

/// `hashes` caches the arrays' names between calls. Given `apart`, the tracks are listed there, and the head has their
/// names in place of their curves. Links are given from `file`, if there is one.
ProjectParts projectParts(const SavedProject& project, ArrayHashes& hashes, NamedTracks* apart = nullptr,
                          const std::filesystem::path& file = {});
std::string curvesText(const Track& track);
/// Undoes `apart`: moves each track's curves from `parts.arrays`, where they lie under its name, back into the head.
void restoreCurves(ProjectParts& parts);
std::string projectText(ProjectParts parts);

/// The same document always gives the same text.
std::string projectText(const Document& document);
std::string projectText(const SavedProject& project, const std::filesystem::path& file = {});

/// Whether the texts of two projects differ in nothing but the editor's state.
bool holdSameWork(std::string_view text, std::string_view other);

/// A bad value is replaced or left out, and reported in `warnings`. Throws an Error for text that is no project, is
/// of a later version, or holds a loop. Its links are read from where `file` is, by `links` if it is itself linked.
SavedProject parseSavedProject(std::string_view text, Warnings& warnings, const std::filesystem::path& file = {},
                               LinkReader* links = nullptr);
Document parseProject(std::string_view text, Warnings& warnings);

} // namespace inbetween
