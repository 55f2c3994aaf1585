#include "core/base/files.h"

#include "core/base/error.h"
#include "core/base/shared.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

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

} // namespace

std::string readFile(const std::filesystem::path& path) {
    try {
        std::string bytes(std::filesystem::file_size(path), '\0');
        const OpenFile file(path, O_RDONLY);
        std::size_t size = 0;
        while (const auto count = checked(::read(file.descriptor(), bytes.data() + size, bytes.size() - size))) {
            size += count;
        }
        bytes.resize(size);
        return bytes;
    } catch (const std::system_error& error) {
        throw Error("Cannot read " + inQuotes(path.string()) + ": " + error.code().message() + ".");
    }
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    namespace fs = std::filesystem;
    fs::path draft;
    try {
        // Renaming over a link would replace the link and leave the file it points to stale.
        const fs::path target = fs::weakly_canonical(fs::absolute(path));
        draft = target.parent_path() / (".inbetween-" + std::to_string(::getpid()) + "-" +
                                        std::to_string(static_cast<std::uint64_t>(newRevision())));
        writeToDisk(draft, bytes);
        if (fs::exists(target)) {
            fs::permissions(draft, fs::status(target).permissions());
        }
        fs::rename(draft, target);
        ::fsync(OpenFile(target.parent_path(), O_RDONLY).descriptor());
    } catch (const std::system_error& error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw Error("Cannot write " + inQuotes(path.string()) + ": " + error.code().message() + ".");
    }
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
