#pragma once

#include "core/io/project/json.h"

namespace inbetween {

/// A list of numbers is a tuple. Text is escaped, so that no name can become code.
std::string pythonLiteral(const Json& value);

/// "andSelection" gives "and_selection", and "from" gives "from_".
std::string pythonName(std::string_view key);

/// Whether a script's word is a key, either as it stands or as `pythonName` gives it.
bool namesKey(std::string_view word, std::string_view key);

/// `project.method(1, 2, key=3)`.
std::string pythonCall(std::string_view method, const Json& inOrder, const Json& byName = Json::object());

/// Each line four spaces further in.
std::string indented(std::string_view lines);

/// On one line. Bytes that are not UTF-8 are replaced.
std::string compactText(const Json& json);

} // namespace inbetween
