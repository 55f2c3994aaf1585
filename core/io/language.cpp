#include "core/io/language.h"

#include "core/base/files.h"
#include "core/io/project/json.h"
#include "core/io/system/programs.h"

#include <mutex>

namespace inbetween {

const Catalogue& catalogueOf(const Language& language) {
    static std::mutex reading;
    static std::map<std::string_view, Catalogue> catalogues{{languages[0].code, {}}};
    const std::scoped_lock lock(reading);
    if (!catalogues.contains(language.code)) {
        const std::string text =
            readFile(installedFile("share/inbetween/languages/" + std::string(language.code) + ".json"));
        catalogues[language.code] = nlohmann::json::parse(text).get<Catalogue>();
    }
    return catalogues.at(language.code);
}

void useLanguage(const Language& language) {
    setenv("INBETWEEN_LANGUAGE", std::string(language.code).c_str(), 1);
    setTranslator([&catalogue = catalogueOf(language)](std::string_view english) {
        const auto found = catalogue.find(english);
        return found == catalogue.end() ? std::string(english) : found->second;
    });
}

const Language& languageInUse() {
    const char* code = std::getenv("INBETWEEN_LANGUAGE");
    const auto* found = std::ranges::find(languages, code ? code : "", &Language::code);
    return found == languages.end() ? languages[0] : *found;
}

} // namespace inbetween
