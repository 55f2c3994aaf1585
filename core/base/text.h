#pragma once

#include "core/base/error.h"

namespace inbetween {

/// A text file's bytes without the mark that may start them. UTF-16 becomes UTF-8.
std::string withoutByteOrderMark(std::string_view bytes);

/// A name from another program. One that is not UTF-8 is read as Latin-1, with a warning.
std::string nameAsUtf8(std::string_view name, Warnings& warnings);

/// "a, b, c". The last item is joined on by `englishForLast`, such as "%1 or %2".
std::string listText(const std::vector<std::string>& items, std::string_view englishForLast = "%1, %2");

/// "1,000,000".
std::string withCommas(double number);

/// Only A to Z change.
std::string lowerCase(std::string_view text);

} // namespace inbetween
