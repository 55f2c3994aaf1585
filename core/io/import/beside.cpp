#include "core/io/import/beside.h"

#include <strings.h>

#include <algorithm>

namespace inbetween {
namespace {

/// Follows a path a step at a time, in any capitals where the exact name is not there.
std::optional<std::filesystem::path> followLoosely(std::filesystem::path place, const std::filesystem::path& steps) {
    std::error_code ignored;
    for (const std::filesystem::path& step : steps) {
        if (std::filesystem::exists(place / step, ignored)) {
            place /= step;
            continue;
        }
        const std::filesystem::directory_iterator none;
        const auto found =
            std::find_if(std::filesystem::directory_iterator(place, ignored), none, [&](const auto& entry) {
                return strcasecmp(entry.path().filename().c_str(), step.c_str()) == 0;
            });
        if (found == none) {
            return std::nullopt;
        }
        place = found->path();
    }
    return std::filesystem::is_regular_file(place, ignored) ? std::optional(place) : std::nullopt;
}

} // namespace

std::optional<std::filesystem::path> findBeside(const std::filesystem::path& folder, std::string written) {
    constexpr std::size_t longestPath = 4096;
    std::ranges::replace(written, '\\', '/');
    if (written.size() > longestPath) {
        return std::nullopt;
    }
    const std::filesystem::path base = folder.empty() ? "." : folder;
    for (std::size_t start = 0; start < written.size();
         start = std::min(written.find('/', start), written.size()) + 1) {
        if (auto found = followLoosely(base, written.substr(start))) {
            return found;
        }
    }
    return followLoosely(base, "textures" / std::filesystem::path(written).filename());
}

} // namespace inbetween
