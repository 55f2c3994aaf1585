#include "core/base/error.h"

#include <algorithm>

namespace inbetween {

void warnOnce(Warnings& warnings, std::string message) {
    if (std::ranges::find(warnings, message) == warnings.end()) {
        warnings.push_back(std::move(message));
    }
}

std::string inQuotes(std::string_view name) {
    return '"' + std::string(name) + '"';
}

} // namespace inbetween
