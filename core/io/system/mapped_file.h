#pragma once

#include <filesystem>
#include <string_view>

namespace inbetween {

/// A file's bytes, of any size, read only as they are needed. A file that cannot be read has none.
class MappedFile {
public:
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

private:
    void* start_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace inbetween
