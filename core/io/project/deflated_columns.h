#pragma once

#include <string>
#include <string_view>

namespace inbetween {

// A column of items of 2, 4 or 8 bytes, made small without loss. Each item, read as a whole number, gives way to its
// difference from the one before, and one of 8 bytes to the difference of those, since times rise evenly. The
// differences are zigzag coded, sorted into planes from their lowest byte up, and deflated.

std::string deflateColumn(std::string_view bytes, std::size_t itemSize);
/// Throws an Error if it is damaged, or has not this many items.
std::string inflateColumn(std::string_view deflated, std::size_t itemSize, std::size_t count);

} // namespace inbetween
