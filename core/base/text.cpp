#include "core/base/text.h"

#include <boost/locale/encoding_utf.hpp>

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
    warnOnce(warnings, "The name " + inQuotes(read) + " is not UTF-8, so some of its letters may be wrong.");
    return read;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; });
    return lower;
}

} // namespace inbetween
