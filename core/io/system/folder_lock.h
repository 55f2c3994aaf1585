#pragma once

#include <filesystem>
#include <optional>
#include <utility>

namespace inbetween {

/// Holds a folder against other processes. The system lets go when its holder ends, however that comes about.
class FolderLock {
public:
    /// Waits for its turn. Throws an Error if the folder cannot be written.
    static FolderLock take(const std::filesystem::path& folder);
    /// Nothing if it is held, or cannot be written.
    static std::optional<FolderLock> tryToTake(const std::filesystem::path& folder);

    FolderLock(FolderLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FolderLock& operator=(FolderLock&&) = delete;
    ~FolderLock();

private:
    explicit FolderLock(const std::filesystem::path& folder);

    int descriptor_;
};

} // namespace inbetween
