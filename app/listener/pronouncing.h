#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace inbetween {

/// ARPAbet symbols.
using Pronunciation = std::vector<std::string>;

/// The ways to say each word of an English text: from a dictionary in CMUdict's form, or else by its spelling. Figures
/// are read as numbers, and what stands in square brackets is not spoken.
std::vector<std::vector<Pronunciation>> pronounce(const std::string& text, const std::filesystem::path& dictionary);

} // namespace inbetween
