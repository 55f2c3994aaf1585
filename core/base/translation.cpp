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
    text.reserve(2 * pattern.size());
    for (std::size_t mark = 0; (mark = pattern.find('%')) != std::string_view::npos && mark + 1 < pattern.size();) {
        const auto place = static_cast<std::size_t>(pattern[mark + 1] - '1');
        const bool isArgument = place < arguments.size();
        text.append(pattern.substr(0, mark)).append(isArgument ? std::string_view(arguments.begin()[place].text) : "%");
        pattern.remove_prefix(mark + (isArgument ? 2 : 1));
    }
    text += pattern;
    return text;
}

std::string translate(std::string_view english) {
    return currentTranslator() ? currentTranslator()(english) : std::string(english);
}

} // namespace inbetween
