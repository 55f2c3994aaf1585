#include "core/io/system/memory_file.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <sys/mman.h>
#include <unistd.h>

namespace inbetween {

MemoryFile::MemoryFile(std::span<const std::byte> bytes) : descriptor_(memfd_create("inbetween", MFD_CLOEXEC)) {
    if (descriptor_ < 0 ||
        (!bytes.empty() && pwrite(descriptor_, bytes.data(), bytes.size(), 0) != std::ssize(bytes))) {
        close(descriptor_);
        throw Error("There is not enough memory to pass the file to another program.");
    }
}

MemoryFile::~MemoryFile() {
    close(descriptor_);
}

std::string MemoryFile::contents() const {
    return readFile("/dev/fd/" + std::to_string(descriptor_));
}

} // namespace inbetween
