#include "core/base/text.h"

#include <boost/locale/encoding_utf.hpp>

#include <cmath>

namespace inbetween {

using boost::locale::conv::utf_to_utf;

std::string withoutByteOrderMark(std::string_view bytes) {
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) {
        return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    }
    const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(256 * static_cast<unsigned char>(bytes[at + high]) +
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    }
    return utf_to_utf<char>(units);
}

std::string nameAsUtf8(std::string_view name, Warnings& warnings) {
    if (utf_to_utf<char>(name.begin(), name.end()) == name) { // It skips what is not UTF-8.
        return std::string(name);
    }
    std::u32string letters;
    std::ranges::transform(name, std::back_inserter(letters), [](unsigned char byte) { return byte; });
    std::string read = utf_to_utf<char>(letters);
    warnOnce(warnings, "The name %1 is not UTF-8, so some of its letters may be wrong.", inQuotes(read));
    return read;
}

std::string listText(const std::vector<std::string>& items, std::string_view englishForLast) {
    std::string text = items.empty() ? "" : items.front();
    for (std::size_t index = 1; index < items.size(); ++index) {
        text = translate(index + 1 == items.size() ? englishForLast : "%1, %2", text, items[index]);
    }
    return text;
}

std::string withCommas(double number) {
    std::string digits = std::to_string(std::llround(std::min(number, 1e18)));
    for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) {
        digits.insert(place, 1, ',');
    }
    return digits;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; });
    return lower;
}

} // namespace inbetween
