#pragma once

#include "core/base/translation.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace inbetween {

/// A failure whose message can be shown to the artist as it is: what failed, where, and why.
class Error : public std::runtime_error {
public:
    /// Translates a whole sentence, and fills in its %1, %2 and so on.
    template <class... Arguments>
    explicit Error(const char* english, const Arguments&... arguments)
        : std::runtime_error(translate(english, arguments...)) {}
    /// For a message that is translated already, or that is another library's.
    explicit Error(const std::string& message) : std::runtime_error(message) {}
};

/// A fix that the artist is offered: setting a property of the feature that failed to one of its choices.
struct Remedy {
    std::string_view label;
    std::string_view property;
    int choice = 0;
};

class Remediable : public Error {
public:
    Remediable(const std::string& message, Remedy offered) : Error(message), remedy(offered) {}

    Remedy remedy;
};

/// Sentences about what an operation that succeeded had to leave out or repair.
using Warnings = std::vector<std::string>;

/// Adds a warning unless the same one is there, or more than anyone would read.
void warnOnce(Warnings& warnings, std::string message);
/// The same for a whole sentence in English, as `Error` takes it.
template <class... Arguments>
void warnOnce(Warnings& warnings, const char* english, const Arguments&... arguments) {
    warnOnce(warnings, translate(english, arguments...));
}

/// A name as it stands in a message.
std::string inQuotes(std::string_view name);

} // namespace inbetween
