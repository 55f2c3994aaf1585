#pragma once

#include "core/commands/framework/command.h"
#include "core/script/object_names.h"

namespace inbetween {

/// The arguments of a command that differ from its defaults, by their keys. They include the fields that only a panel
/// or a script can give, which `tool_fields.cpp` lists.
Json encodeArguments(const ObjectNames& names, const Draft& start, const Invocation& invocation);

/// The keys that a command takes from a script.
std::vector<std::string_view> argumentKeysOf(const Command& command);

/// Sets those of the arguments that are the command's own, and passes over the rest.
void decodeArguments(const Draft& start, const Json& arguments, Invocation& invocation);

} // namespace inbetween
