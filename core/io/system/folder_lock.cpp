#include "core/io/system/folder_lock.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace inbetween {

// Network file systems lock only a file that is open for writing.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

FolderLock FolderLock::take(const std::filesystem::path& folder) {
    FolderLock lock(folder);
    if (lock.descriptor_ < 0 || flock(lock.descriptor_, LOCK_EX) != 0) {
        throw Error("Cannot write to the folder %1: %2.", inQuotes(folder.string()),
                    std::generic_category().message(errno));
    }
    return lock;
}

std::optional<FolderLock> FolderLock::tryToTake(const std::filesystem::path& folder) {
    FolderLock lock(folder);
    return flock(lock.descriptor_, LOCK_EX | LOCK_NB) == 0 ? std::optional(std::move(lock)) : std::nullopt;
}

} // namespace inbetween
