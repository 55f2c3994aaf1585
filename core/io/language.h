#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

namespace inbetween {

struct Language {
    std::string_view code;
    std::string_view name; ///< In itself.
};

/// Each but the first has a catalogue in `resources/languages`.
inline constexpr std::array languages{Language{"en", "English"}, Language{"zh_CN", "简体中文"}};

/// Translations, by their English. It is empty for English.
using Catalogue = std::map<std::string, std::string, std::less<>>;
const Catalogue& catalogueOf(const Language& language);

/// Translates from now on, here and in the programs that this one starts. It is called before any other thread starts.
void useLanguage(const Language& language);
/// The one that the environment's INBETWEEN_LANGUAGE names, or else English.
const Language& languageInUse();

} // namespace inbetween
