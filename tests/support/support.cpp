#include "tests/support/support.h"

#include <cstdlib>

namespace inbetween {

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "inbetween tést XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path sourcePath(const std::filesystem::path& relative) {
    return std::filesystem::path(INBETWEEN_SOURCE_DIR) / relative;
}

std::optional<std::filesystem::path> sampleFile(const std::filesystem::path& relative) {
    std::filesystem::path path = sourcePath("../shared/assets") / relative;
    if (std::filesystem::exists(path)) {
        return path;
    }
    WARN("Skipped: the sample " << relative << " is absent");
    return std::nullopt;
}

} // namespace inbetween
