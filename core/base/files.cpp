#include "core/base/files.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <random>

namespace inbetween {
namespace {

template <class Result>
Result checked(Result result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return result;
}

class OpenFile {
public:
    OpenFile(const std::filesystem::path& path, int flags)
        : descriptor_(checked(::open(path.c_str(), flags | O_CLOEXEC, 0666))) {}
    ~OpenFile() { ::close(descriptor_); }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

void writeToDisk(const std::filesystem::path& path, std::string_view bytes) {
    const OpenFile file(path, O_WRONLY | O_CREAT | O_TRUNC);
    while (!bytes.empty()) {
        bytes.remove_prefix(checked(::write(file.descriptor(), bytes.data(), bytes.size())));
    }
    checked(::fsync(file.descriptor()));
}

constexpr std::string_view draftPrefix = ".inbetween-draft-";

/// Copies by a hard link, which costs nothing, where the file system has them.
void keepCopy(const std::filesystem::path& file, const std::filesystem::path& copy,
              const std::filesystem::path& draft) {
    if (::link(file.c_str(), draft.c_str()) != 0) {
        std::filesystem::copy_file(file, draft);
    }
    std::filesystem::rename(draft, copy);
    std::filesystem::remove(draft); // Renaming does nothing if both are links to one file.
}

[[noreturn]] void abandon(const std::filesystem::path& path, const std::filesystem::path& draft,
                          const std::system_error& cause) {
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw Error("Cannot write %1: %2.", inQuotes(path.string()), cause.code().message());
}

} // namespace

std::string readFile(const std::filesystem::path& path) {
    try {
        const std::uintmax_t expected = std::filesystem::file_size(path);
        if (expected >= largestFile) {
            throw Error("Cannot read %1: the limit on a file is 2 GiB.", inQuotes(path.string()));
        }
        std::string bytes(expected, '\0');
        const OpenFile file(path, O_RDONLY);
        std::size_t size = 0;
        while (const auto count = checked(::read(file.descriptor(), bytes.data() + size, bytes.size() - size))) {
            size += count;
        }
        bytes.resize(size);
        return bytes;
    } catch (const std::system_error& error) {
        throw Error("Cannot read %1: %2.", inQuotes(path.string()), error.code().message());
    }
}

std::filesystem::path draftBeside(const std::filesystem::path& path) {
    std::error_code reportedOnWriting;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path), reportedOnWriting).parent_path() /
           (std::string(draftPrefix) + randomName());
}

void replaceWithDraft(const std::filesystem::path& path, const std::filesystem::path& draft,
                      const std::filesystem::path& keepAs) {
    namespace fs = std::filesystem;
    try {
        // Renaming over a link would replace the link and leave the file it points to stale.
        const fs::path target = fs::weakly_canonical(fs::absolute(path));
        if (fs::exists(target)) {
            checked(::access(target.c_str(), W_OK)); // Renaming would go over a file that is marked read-only.
            fs::permissions(draft, fs::status(target).permissions());
            if (!keepAs.empty()) {
                fs::create_directories(keepAs.parent_path());
                keepCopy(target, keepAs, draftBeside(keepAs));
            }
        }
        fs::rename(draft, target);
        ::fsync(OpenFile(target.parent_path(), O_RDONLY).descriptor());
    } catch (const std::system_error& error) {
        abandon(path, draft, error);
    }
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes,
                         const std::filesystem::path& keepAs) {
    const std::filesystem::path draft = draftBeside(path);
    try {
        writeToDisk(draft, bytes);
    } catch (const std::system_error& error) {
        abandon(path, draft, error);
    }
    replaceWithDraft(path, draft, keepAs);
}

void refuseToReplaceSource(const std::filesystem::path& output, const std::filesystem::path& source) {
    if (std::error_code absent; std::filesystem::equivalent(output, source, absent)) {
        throw Error("Writing %1 would destroy the file that the scene was read from. Choose another name.",
                    inQuotes(output.string()));
    }
}

void removeStaleDrafts(const std::filesystem::path& folder) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (entry.path().filename().string().starts_with(draftPrefix) &&
            entry.last_write_time(ignored) < std::filesystem::file_time_type::clock::now() - std::chrono::hours(24)) {
            std::filesystem::remove(entry, ignored);
        }
    }
}

std::optional<FileStamp> stampOf(const std::filesystem::path& path) {
    std::error_code error;
    const FileStamp stamp{std::filesystem::file_size(path, error), std::filesystem::last_write_time(path, error)};
    return error ? std::nullopt : std::optional(stamp);
}

std::string randomName() {
    std::random_device source;
    return std::to_string(std::uniform_int_distribution<std::uint64_t>()(source));
}

std::string extensionOf(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    return extension;
}

std::filesystem::path framePath(const std::filesystem::path& pattern, int frame) {
    std::string name = pattern.filename();
    const std::size_t last = name.rfind('#');
    if (last == std::string::npos) {
        return pattern;
    }
    const std::size_t first = name.find_last_not_of('#', last) + 1;
    std::string digits = std::to_string(std::abs(frame));
    digits.insert(0, std::max(last + 1 - first, digits.size()) - digits.size(), '0');
    return pattern.parent_path() / name.replace(first, last + 1 - first, (frame < 0 ? "-" : "") + digits);
}

} // namespace inbetween
