#pragma once

#include "core/io/backups.h"
#include "core/io/formats.h"
#include "core/io/project/project_file.h"

namespace inbetween {

/// Reads a project or imports a model, by the file's extension. What it had to leave out or repair is added to
/// `warnings`. Throws an Error that names the file and the cause.
Document readScene(const std::filesystem::path& path, Warnings& warnings, Progress& progress);
Document readScene(const std::filesystem::path& path, Warnings& warnings);

/// The same, with the editor's state if a project has one.
SavedProject readProject(const std::filesystem::path& path, Warnings& warnings, Progress& progress);

/// Writes atomically, and keeps the version that it replaces as a backup. Throws an Error that names the file and the
/// cause.
void saveProject(const SavedProject& project, const std::filesystem::path& path,
                 std::size_t mostBackups = usualBackups);

/// Saves a project, or exports a model or the sequence, by the file's extension. It never replaces a model that is the
/// `source`.
void writeScene(const Document& document, const std::filesystem::path& path, const std::filesystem::path& source = {});

/// The clip of a name, or the first for no name. Throws an Error that lists the clips there are.
const Clip& clipNamed(const Document& document, std::string_view name);

} // namespace inbetween
