#include "core/io/system/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace inbetween {

MappedFile::MappedFile(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::uintmax_t size = std::filesystem::file_size(path, unreadable);
    const int descriptor = unreadable ? -1 : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return;
    }
    if (void* mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0); mapped != MAP_FAILED) {
        start_ = mapped;
        size_ = size;
    }
    close(descriptor);
}

MappedFile::~MappedFile() {
    if (start_) {
        munmap(start_, size_);
    }
}

} // namespace inbetween
