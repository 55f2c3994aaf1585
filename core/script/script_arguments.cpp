#include "core/script/script_arguments.h"

#include "core/commands/framework/argument_text.h"
#include "core/script/python_text.h"
#include "core/script/script_values.h"
#include "core/script/tool_fields.h"

namespace inbetween {
namespace {

const Json* argumentNamed(const Json& arguments, std::string_view key) {
    for (auto item = arguments.begin(); item != arguments.end(); ++item) {
        if (namesKey(item.key(), key)) {
            return &*item;
        }
    }
    return nullptr;
}

bool isToolField(const Command& command, std::string_view key) {
    return std::ranges::count(toolFieldsOf(command), key, &ToolField::key) > 0;
}

/// Says which argument it was, if the JSON library finds it to have the wrong shape.
template <class Read>
void readArgument(const Json& arguments, std::string_view key, const Read& read) try {
    if (const Json* given = argumentNamed(arguments, key)) {
        read(*given);
    }
} catch (const Json::exception& error) {
    throw BadArgument("%1 is of the wrong type: %2.", inQuotes(pythonName(key)), causeOf(error));
} catch (const BadArgument&) {
    throw;
} catch (const Error& error) {
    throw BadArgument("%1 is of the wrong type: %2.", inQuotes(pythonName(key)), error.what());
}

} // namespace

Json encodeArguments(const ObjectNames& names, const Draft& start, const Invocation& invocation) {
    const Command& command = *invocation.command;
    const Settings defaults = Invocation(command).arguments;
    Json arguments = Json::object();
    for (const Property& property : command.schema.properties) {
        const Json given = encodeValue(names, property, invocation.arguments.get(property));
        // Their texts are compared, since the sign of a zero is saved too.
        if (compactText(given) != compactText(encodeValue(names, property, defaults.get(property))) &&
            !isToolField(command, property.key)) {
            arguments[std::string(property.key)] = given;
        }
    }
    for (const ToolField& field : toolFieldsOf(command)) {
        field.encode(invocation.arguments.data(), defaults.data(), {names, start}, field.key, arguments);
    }
    return arguments;
}

std::vector<std::string_view> argumentKeysOf(const Command& command) {
    std::vector<std::string_view> keys;
    std::ranges::transform(command.schema.properties, std::back_inserter(keys), &Property::key);
    std::ranges::transform(toolFieldsOf(command), std::back_inserter(keys), &ToolField::key);
    return keys;
}

void decodeArguments(const Draft& start, const Json& arguments, Invocation& invocation) {
    const Command& command = *invocation.command;
    if (!command.defaults) {
        return;
    }
    const std::shared_ptr<void> values = command.schema.make(invocation.arguments.data());
    for (const Property& property : command.schema.properties) {
        if (!isToolField(command, property.key)) {
            readArgument(arguments, property.key, [&](const Json& given) {
                property.set(values.get(), decodeValue(start.document, property, given, property.get(values.get())));
            });
        }
    }
    for (const ToolField& field : toolFieldsOf(command)) {
        readArgument(arguments, field.key, [&](const Json& given) { field.decode(values.get(), given, start); });
    }
    invocation.arguments = {command.schema, values};
}

} // namespace inbetween
