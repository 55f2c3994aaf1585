#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace inbetween {

/// A nameless file in memory, through which bytes go to another program or come back.
class MemoryFile {
public:
    explicit MemoryFile(std::span<const std::byte> bytes = {});
    ~MemoryFile();
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    int descriptor() const { return descriptor_; }
    std::string contents() const;

private:
    int descriptor_;
};

} // namespace inbetween
