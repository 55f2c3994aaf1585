#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/document/document.h"

#include <filesystem>

namespace inbetween {

constexpr std::string_view projectExtension = ".inb";

/// Every extension that `readScene` takes, the project's own first.
std::vector<std::string_view> readableExtensions();

/// Reads a project or imports a model, by the file's extension. What it had to leave out or repair is added to
/// `warnings`. Throws an Error that names the file and the cause.
Document readScene(const std::filesystem::path& path, Warnings& warnings, Progress& progress);
Document readScene(const std::filesystem::path& path, Warnings& warnings);

/// Writes by the file's extension, and atomically. Throws an Error that names the file and the cause.
void writeScene(const Document& document, const std::filesystem::path& path);

/// Writes a project as `writeScene` does, and keeps the version that it replaces.
void saveProject(const Document& document, const std::filesystem::path& path);
std::filesystem::path previousVersionOf(const std::filesystem::path& project);

/// The clip of a name, or the first for no name. Throws an Error that lists the clips there are.
const Clip& clipNamed(const Document& document, std::string_view name);

} // namespace inbetween
