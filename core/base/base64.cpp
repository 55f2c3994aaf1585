#include "core/base/base64.h"

#include <boost/beast/core/detail/base64.hpp>

namespace inbetween {

std::string toBase64(std::string_view bytes) {
    namespace base64 = boost::beast::detail::base64;
    std::string digits(base64::encoded_size(bytes.size()), '\0');
    base64::encode(digits.data(), bytes.data(), bytes.size());
    return digits;
}

std::string fromBase64(std::string_view digits) {
    namespace base64 = boost::beast::detail::base64;
    std::string bytes(base64::decoded_size(digits.size()) + 3, '\0');
    bytes.resize(base64::decode(bytes.data(), digits.data(), digits.size()).first);
    return bytes;
}

} // namespace inbetween
