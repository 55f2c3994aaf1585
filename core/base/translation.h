#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace inbetween {

/// Gives the artist's language for an English text. It is set once, before any other thread starts.
void setTranslator(std::function<std::string(std::string_view english)> translator);

/// What takes the place of %1, %2 and so on in a translated text.
struct TextArgument {
    template <class Text>
        requires std::is_convertible_v<const Text&, std::string_view>
    TextArgument(const Text& words) : text(std::string_view(words)) {}
    template <class Whole>
        requires std::is_integral_v<Whole>
    TextArgument(Whole number) : text(std::to_string(number)) {}
    TextArgument(double number); ///< To six significant digits, in any locale.

    std::string text;
};

/// Replaces %1 to %9. The arguments are not searched, so a name that holds "%2" stays as it is.
std::string substituted(std::string_view pattern, std::initializer_list<TextArgument> arguments);

/// A whole label or sentence in the artist's language. A name that goes into a project never passes through here, so
/// that a file is the same in any language.
std::string translate(std::string_view english);

template <class First, class... Rest>
std::string translate(std::string_view english, const First& first, const Rest&... rest) {
    return substituted(translate(english), {first, rest...});
}

/// The form for a count, which is %1.
template <class... Rest>
std::string translateCount(std::string_view one, std::string_view many, std::size_t count, const Rest&... rest) {
    return translate(count == 1 ? one : many, count, rest...);
}

/// Marks a text in a table for the translators' list. Whatever shows it calls `translate`.
constexpr const char* translatable(const char* english) {
    return english;
}

} // namespace inbetween
