#pragma once

#include <sys/types.h>

#include <span>
#include <string>
#include <vector>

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

/// Starts the ffmpeg program with no shell. The descriptors become its 0, 1, 2 and so on.
/// Throws an Error if it does not start.
pid_t startFfmpeg(std::vector<std::string> arguments, std::span<const int> descriptors);

} // namespace inbetween
