#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace inbetween {

/// Finds a file that a model in `folder` names. The path may be from another machine, with backslashes or other
/// capitals, so ever shorter ends of it are tried in the folder, and then its name in "textures". Gives only a regular
/// file.
std::optional<std::filesystem::path> findBeside(const std::filesystem::path& folder, std::string written);

} // namespace inbetween
