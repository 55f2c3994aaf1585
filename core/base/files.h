#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace inbetween {

constexpr std::uintmax_t largestFile = std::uintmax_t{2} << 30U;

/// All of a file's bytes. Throws an Error that names the file and the cause.
std::string readFile(const std::filesystem::path& path);

/// Replaces a file so that a crash or a full disk leaves either the old one or the new one, never a part.
/// Given `keepAs`, the old one lives on under that name. Throws an Error that names the file and the cause.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes,
                         const std::filesystem::path& keepAs = {});

/// A name beside a file, under which its replacement can be written until it is whole.
std::filesystem::path draftBeside(const std::filesystem::path& path);

/// Puts a finished draft in a file's place, as `writeFileAtomically` does.
void replaceWithDraft(const std::filesystem::path& path, const std::filesystem::path& draft,
                      const std::filesystem::path& keepAs = {});

/// Throws an Error if writing `output` would replace `source`, under any of its names.
void refuseToReplaceSource(const std::filesystem::path& output, const std::filesystem::path& source);

/// Removes the unfinished files that crashes in `writeFileAtomically` left in a folder over a day ago.
void removeStaleDrafts(const std::filesystem::path& folder);

/// Tells whether a file has been written or replaced since an earlier stamp.
struct FileStamp {
    std::uintmax_t size;
    std::filesystem::file_time_type written;
    bool operator==(const FileStamp&) const = default;
};

/// Nothing for a file that is not there.
std::optional<FileStamp> stampOf(const std::filesystem::path& path);

/// A name that no other process, on any machine, will choose.
std::string randomName();

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// The pattern with a frame's number in it, padded with zeros to as many digits as it has #.
std::filesystem::path framePath(const std::filesystem::path& pattern, int frame);

} // namespace inbetween
