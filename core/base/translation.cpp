#include "core/base/translation.h"

#include <array>
#include <charconv>

namespace inbetween {
namespace {

std::function<std::string(std::string_view)>& currentTranslator() {
    static std::function<std::string(std::string_view)> translator;
    return translator;
}

} // namespace

void setTranslator(std::function<std::string(std::string_view)> translator) {
    currentTranslator() = std::move(translator);
}

TextArgument::TextArgument(double number) {
    std::array<char, 32> digits{};
    text.assign(digits.begin(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 6).ptr);
}

std::string substituted(std::string_view pattern, std::initializer_list<TextArgument> arguments) {
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const bool isMark = pattern[at] == '%' && at + 1 < pattern.size();
        const std::size_t place = isMark ? static_cast<std::size_t>(pattern[at + 1] - '1') : arguments.size();
        if (place < arguments.size()) {
            text += arguments.begin()[place].text;
            ++at;
        } else {
            text += pattern[at];
        }
    }
    return text;
}

std::string translate(std::string_view english) {
    return currentTranslator() ? currentTranslator()(english) : std::string(english);
}

} // namespace inbetween
