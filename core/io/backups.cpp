#include "core/io/backups.h"

#include "core/base/files.h"
#include "core/io/project/project_file.h"
#include "core/io/system/mapped_file.h"

#include <charconv>
#include <ranges>

namespace inbetween {

namespace {

std::filesystem::path backupPath(const std::filesystem::path& project, std::uint64_t number) {
    return backupFolderOf(project) /
           (project.stem().string() + "." + std::to_string(number) + project.extension().string());
}

/// Only of files that are named exactly as a backup is.
std::set<std::uint64_t> backupNumbers(const std::filesystem::path& project) {
    std::set<std::uint64_t> numbers;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(backupFolderOf(project), absent)) {
        const std::string stem = entry.path().stem();
        std::uint64_t number = 0;
        std::from_chars(stem.data() + stem.rfind('.') + 1, stem.data() + stem.size(), number);
        if (entry.path() == backupPath(project, number)) {
            numbers.insert(number);
        }
    }
    return numbers;
}

} // namespace

std::filesystem::path backupFolderOf(const std::filesystem::path& project) {
    return project.string() + backupFolderEnding;
}

std::vector<std::filesystem::path> backupsOf(const std::filesystem::path& project) {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(backupNumbers(project), std::back_inserter(paths), std::bind_front(backupPath, project));
    return paths;
}

void writeWithBackup(const std::filesystem::path& project, std::string_view text, std::size_t mostBackups) {
    if (holdSameWork(MappedFile(project).bytes(), text)) {
        writeFileAtomically(project, text);
        return;
    }
    const std::set<std::uint64_t> numbers = backupNumbers(project);
    writeFileAtomically(project, text, backupPath(project, numbers.empty() ? 1 : *numbers.rbegin() + 1));
    std::error_code ignored;
    const std::vector<std::filesystem::path> backups = backupsOf(project);
    for (const std::filesystem::path& old : backups | std::views::reverse | std::views::drop(mostBackups)) {
        std::filesystem::remove(old, ignored);
    }
}

} // namespace inbetween
