#pragma once

#include <string>
#include <string_view>

namespace inbetween {

std::string toBase64(std::string_view bytes);
/// Stops at the first character that is not a digit of it.
std::string fromBase64(std::string_view digits);

} // namespace inbetween
