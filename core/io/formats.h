#pragma once

#include "core/io/export/model_export.h"
#include "core/io/import/importers.h"
#include "core/io/import/source_space.h"

namespace inbetween {

constexpr std::string_view projectExtension = ".inb";

enum class FormatMotion : std::uint8_t { Still, FilePerFrame, OneClip, ManyClips };

/// A kind of file that holds a scene. Readers, writers, messages and file dialogs all come from the table of these.
struct FileFormat {
    const char* label;          ///< In English.
    std::string_view extension; ///< With its dot.
    FormatMotion motion;
    FormatSpace space;
    /// Null for a project, and for what Assimp reads, which only the importer program links.
    Importer read = nullptr;
    /// Null for a project, and for what is only imported.
    ExportReport (*write)(const Document& document, std::span<const ClipId> clips, const ModelExport& job,
                          Progress& progress) = nullptr;
    /// Whether a file is read by the importer program: see `importGuarded`. Null if every one is.
    bool (*isGuarded)(const SourceFile& file) = nullptr;
    std::span<const FbxPreset> presets{}; ///< The first is for no program in particular.

    /// Its name in saved settings.
    std::string_view key() const { return extension.substr(1); }
    bool holdsClips() const { return motion >= FormatMotion::OneClip; }
    bool lacksUnits() const { return space != FormatSpace::Stated; }
};

using FormatFilter = std::function<bool(const FileFormat&)>;

/// The project's own is first.
std::span<const FileFormat> fileFormats();

/// Null for an extension that no format has.
const FileFormat* findFormat(std::string_view extension);

/// Of the formats that pass a filter, or of all.
std::vector<std::string> extensionsOf(const FormatFilter& filter = {});

/// Whether a file with this extension says neither how long its unit is nor which way is up.
bool lacksUnits(std::string_view extension);
/// For such a file.
SourceSpace guessSpace(const Document& model, std::string_view extension);

/// The files that a job writes under the name that it was given.
std::vector<std::filesystem::path> namedFilesOf(const Document& document, const ModelExport& job);

/// Writes the clips' keys by the path's extension, and atomically. Throws ExportRefused, another Error that names the
/// cause, or Cancelled.
ExportReport exportModel(Document document, const ModelExport& job, Progress& progress);

} // namespace inbetween
