#include "core/io/scene_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/edit/links/links.h"
#include "core/io/guarded_import.h"
#include "core/io/timeline_export.h"

namespace inbetween {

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
        const FileFormat* format = findFormat(extensionOf(path));
        if (!format) {
            throw Error("Its type is not supported. Inbetween reads %1.", listText(extensionsOf()));
        }
        if (file.bytes.empty()) {
            throw Error("It is empty.");
        }
        if (format->extension == projectExtension) {
            return parseSavedProject(file.bytes, warnings, path);
        }
        if (!format->isGuarded || format->isGuarded(file)) {
            return {importGuarded(path, ImportAllowance::forFileOf(file.bytes.size()), warnings, progress)};
        }
        return {format->read(file, warnings, [&progress](double share) {
            progress.throwIfCancelled();
            progress.report(share);
        })};
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error("Cannot open %1. %2", inQuotes(path.string()), error.what());
    }
}

void saveProject(const SavedProject& project, const std::filesystem::path& path, std::size_t mostBackups) {
    refuseLinkLoop(project.document, path);
    const std::string text = projectText(project, path);
    if (text.size() >= largestFile) {
        throw Error("Cannot write %1: the limit on a file is 2 GiB. Delete some meshes, pictures or clips.",
                    inQuotes(path.string()));
    }
    writeWithBackup(path, text, mostBackups);
    removeStaleDrafts(std::filesystem::absolute(path).parent_path());
}

void writeScene(const Document& document, const std::filesystem::path& path, const std::filesystem::path& source) {
    if (extensionOf(path) == projectExtension) {
        saveProject({document}, path);
    } else if (extensionOf(path) == timelineExtension) {
        exportTimeline(document, path);
    } else {
        Progress progress;
        exportModel(document, {.path = path, .sources = {source}}, progress);
    }
}

const Clip& clipNamed(const Document& document, std::string_view name) {
    std::vector<std::string> known;
    for (const Clip& clip : document.clips) {
        if (name.empty() || clip.name == name) {
            return clip;
        }
        known.push_back(inQuotes(clip.name));
    }
    throw Error("There is no clip named %1. The clips are %2.", inQuotes(name), listText(known));
}

} // namespace inbetween
