#include "core/io/import/obj_lines.h"

#include "core/base/text.h"

#include <charconv>
#include <cmath>

namespace inbetween {

namespace {

bool isBlank(char sign) {
    return static_cast<unsigned char>(sign) <= ' ';
}

std::string_view trimmed(std::string_view text) {
    text = {std::ranges::find_if_not(text, isBlank), text.end()};
    return {text.begin(), std::ranges::find_if_not(text.rbegin(), text.rend(), isBlank).base()};
}

} // namespace

ObjLines::ObjLines(std::string_view bytes, std::string title)
    : text_(withoutByteOrderMark(bytes)), title_(std::move(title)) {}

bool ObjLines::next() {
    for (keyword_ = {}; (keyword_.empty() || keyword_.starts_with('#')) && at_ < text_.size(); keyword_ = word()) {
        const std::size_t start = at_;
        for (bool goesOn = true; goesOn && at_ < text_.size(); ++line_) {
            const auto end = std::find_if(text_.begin() + static_cast<std::ptrdiff_t>(at_), text_.end(),
                                          [](char sign) { return sign == '\n' || sign == '\r'; });
            const auto length = static_cast<std::size_t>(end - text_.begin());
            goesOn = length > at_ && text_[length - 1] == '\\' && text_[start] != '#';
            if (goesOn) {
                text_[length - 1] = ' ';
            }
            at_ = std::min(length + (text_.compare(length, 2, "\r\n") == 0 ? 2 : 1), text_.size());
        }
        rest_ = trimmed(std::string_view(text_).substr(start, at_ - start));
    }
    return !keyword_.empty() && !keyword_.starts_with('#');
}

std::string_view ObjLines::word() {
    const std::string_view own(rest_.begin(), std::ranges::find_if(rest_, isBlank));
    rest_ = {std::find_if_not(own.end(), rest_.end(), isBlank), rest_.end()};
    return own;
}

std::optional<float> ObjLines::takeNumber() {
    const std::string_view before = rest_;
    const std::string_view own = word();
    double value = 0;
    const auto [end, failure] = std::from_chars(own.begin() + (own.starts_with('+') ? 1 : 0), own.end(), value);
    if (failure == std::errc::invalid_argument || end != own.end()) {
        rest_ = before;
        return std::nullopt;
    }
    return static_cast<float>(value);
}

float ObjLines::number() {
    const std::optional<float> own = takeNumber();
    if (!own) {
        fail(rest_.empty() ? translate("a number is missing")
                           : translate("%1 is not a number", inQuotes(word().substr(0, 40))));
    }
    return *own;
}

void ObjLines::fail(const std::string& cause) const {
    throw title_.empty() ? Error("On line %1, %2.", line_, cause)
                         : Error("On line %1 of %2, %3.", line_, inQuotes(title_), cause);
}

} // namespace inbetween
