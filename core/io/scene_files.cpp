#include "core/io/scene_files.h"

#include "core/base/files.h"
#include "core/io/backups.h"
#include "core/io/export/model_export.h"
#include "core/io/guarded_import.h"
#include "core/io/import/importers.h"
#include "core/io/project/project_file.h"

namespace inbetween {
namespace {

SavedProject readGuarded(const SourceFile& file, Warnings& warnings, Progress& progress) {
    return {importGuarded(file.path, ImportAllowance::forFileOf(file.bytes.size()), warnings, progress)};
}

SavedProject readGltf(const SourceFile& file, Warnings& warnings, Progress& progress) {
    return usesDraco(file) ? readGuarded(file, warnings, progress) : SavedProject{importGltf(file, warnings)};
}

struct Format {
    std::string_view extension;
    SavedProject (*read)(const SourceFile&, Warnings&, Progress&);
};

constexpr std::array formats{
    Format{projectExtension, [](const SourceFile& file, Warnings& warnings,
                                Progress&) { return parseSavedProject(file.bytes, warnings); }},
    Format{".glb", readGltf},
    Format{".gltf", readGltf},
    Format{".fbx", readGuarded},
    Format{".dae", readGuarded},
    Format{".obj", readGuarded},
    Format{".ply", readGuarded},
    Format{".stl", readGuarded},
    Format{".bvh", [](const SourceFile& file, Warnings& warnings,
                      Progress&) { return SavedProject{importBvh(file, warnings)}; }},
};

} // namespace

std::vector<std::string_view> readableExtensions() {
    std::vector<std::string_view> extensions;
    std::ranges::transform(formats, std::back_inserter(extensions), &Format::extension);
    return extensions;
}

Document readScene(const std::filesystem::path& path, Warnings& warnings) {
    Progress unwatched;
    return readScene(path, warnings, unwatched);
}

Document readScene(const std::filesystem::path& path, Warnings& warnings, Progress& progress) {
    return readProject(path, warnings, progress).document;
}

SavedProject readProject(const std::filesystem::path& path, Warnings& warnings, Progress& progress) {
    const SourceFile file{path, readFile(path)};
    try {
        const auto* format = std::ranges::find(formats, extensionOf(path), &Format::extension);
        if (format == formats.end()) {
            std::string known;
            for (const std::string_view extension : readableExtensions()) {
                known += (known.empty() ? "" : ", ") + std::string(extension);
            }
            throw Error("Its type is not supported. Inbetween reads " + known + ".");
        }
        if (file.bytes.empty()) {
            throw Error("It is empty.");
        }
        return format->read(file, warnings, progress);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error("Cannot open " + inQuotes(path.string()) + ". " + error.what());
    }
}

void saveProject(const SavedProject& project, const std::filesystem::path& path) {
    const std::string text = projectText(project);
    if (text.size() >= largestFile) {
        throw Error("Cannot write " + inQuotes(path.string()) +
                    ": the limit on a file is 2 GiB. Delete some meshes, pictures or clips.");
    }
    writeWithBackup(path, text);
    removeStaleDrafts(std::filesystem::absolute(path).parent_path());
}

void writeScene(const Document& document, const std::filesystem::path& path, const std::filesystem::path& source) {
    if (extensionOf(path) == projectExtension) {
        saveProject({document}, path);
    } else {
        Progress progress;
        exportModel(document, {.path = path, .sources = {source}}, progress);
    }
}

const Clip& clipNamed(const Document& document, std::string_view name) {
    std::string known;
    for (const Clip& clip : document.clips) {
        if (name.empty() || clip.name == name) {
            return clip;
        }
        known += (known.empty() ? "" : ", ") + inQuotes(clip.name);
    }
    throw Error("There is no clip named " + inQuotes(name) + ". The clips are " + known + ".");
}

} // namespace inbetween
