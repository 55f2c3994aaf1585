#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace inbetween {

// The versions that saves replace lie beside their project: shot.inb.backups/shot.1.inb, shot.2.inb and so on.

constexpr std::size_t usualBackups = 10;

std::filesystem::path backupFolderOf(const std::filesystem::path& project);

/// The oldest first.
std::vector<std::filesystem::path> backupsOf(const std::filesystem::path& project);

/// Writes a project's text atomically. A file that holds other work becomes the next backup, and the oldest go.
/// Throws an Error that names the file and the cause.
void writeWithBackup(const std::filesystem::path& project, std::string_view text,
                     std::size_t mostBackups = usualBackups);

} // namespace inbetween
