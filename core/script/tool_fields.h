#pragma once

#include "core/commands/framework/command.h"
#include "core/script/object_names.h"

namespace inbetween {

struct EncodingScope {
    const ObjectNames& names;
    const Draft& start;
};

/// A field of a command's arguments that its schema does not declare, since it cannot be typed or adjusted. The log
/// must hold it all the same. One with the key of a declared argument takes its place.
struct ToolField {
    std::string_view key;
    /// Adds it to the arguments, unless it is as the defaults have it.
    void (*encode)(const void* values, const void* defaults, const EncodingScope& scope, std::string_view key,
                   Json& arguments);
    void (*decode)(void* values, const Json& given, const Draft& start);
};

/// In the order in which they are to be decoded. Fields that only spare a command some reading are not among them.
std::span<const ToolField> toolFieldsOf(const Command& command);

/// Those of `SetValue`.
std::vector<ToolField> valueFields();

} // namespace inbetween
