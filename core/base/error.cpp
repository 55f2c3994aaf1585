#include "core/base/error.h"

#include <algorithm>

namespace inbetween {

void warnOnce(Warnings& warnings, std::string message) {
    constexpr std::size_t mostWarnings = 200;
    if (warnings.size() == mostWarnings) {
        warnings.emplace_back(translate("There are more notes than these."));
    } else if (warnings.size() < mostWarnings && std::ranges::find(warnings, message) == warnings.end()) {
        warnings.push_back(std::move(message));
    }
}

std::string inQuotes(std::string_view name) {
    return '"' + std::string(name) + '"';
}

} // namespace inbetween
