#include "core/script/scripts.h"

#include "core/commands/framework/argument_text.h"
#include "core/script/python_text.h"
#include "core/script/script_values.h"

namespace inbetween {
namespace {

struct ConsoleInput {
    std::string source;
};

struct ScriptOptions {
    std::array<Value, 16> values{};
};

Vec4 numbersOfOption(const Value& value) {
    if (const auto* whole = std::get_if<int>(&value)) {
        return Numbers<int>::read(*whole, 0);
    }
    const auto* vector = std::get_if<Vec3>(&value);
    return vector ? Numbers<Vec3>::read(*vector, 0) : Numbers<float>::read(std::get<float>(value), 0);
}

void setOption(Value& value, const Vec4& numbers) {
    if (auto* whole = std::get_if<int>(&value)) {
        Numbers<int>::write(*whole, 0, numbers);
    } else {
        value = std::holds_alternative<float>(value) ? Value(numbers[0]) : Value(Vec3(numbers.head<3>()));
    }
}

/// A property's accessors carry no state, so each place among the options has its own.
template <std::size_t Place = 0>
void bindOption(Property& property, std::size_t place) {
    if (place == Place) {
        property.get = [](const void* own) { return static_cast<const ScriptOptions*>(own)->values[Place]; };
        property.set = [](void* own, const Value& value) { static_cast<ScriptOptions*>(own)->values[Place] = value; };
        if (property.components > 0) {
            property.read = [](const void* own, int) {
                return numbersOfOption(static_cast<const ScriptOptions*>(own)->values[Place]);
            };
            property.write = [](void* own, int, const Vec4& numbers) {
                setOption(static_cast<ScriptOptions*>(own)->values[Place], numbers);
            };
        }
    } else if constexpr (Place + 1 < std::tuple_size_v<decltype(ScriptOptions::values)>) {
        bindOption<Place + 1>(property, place);
    } else {
        throw Error("A script may have %1 options at most.", Place + 1);
    }
}

/// `option` is as `python/inbetween/scripts.py` describes it.
Property propertyOfOption(const Json& option, const Document& document, std::deque<std::string>& texts) {
    const auto keep = [&texts](const Json& text) -> std::string_view { return texts.emplace_back(text); };
    const std::map<std::string, std::pair<Value, int>> types{
        {"boolean", {false, 0}},        {"integer", {0, 1}},         {"number", {0.0F, 1}},
        {"vector", {Vec3(0, 0, 0), 3}}, {"choice", {0, 0}},          {"object", {ObjectId(), 0}},
        {"text", {std::string(), 0}},   {"path", {std::string(), 0}}};
    const auto& [standard, components] = types.at(option.at("type"));
    Property property{keep(option.at("key")), keep(option.at("label")), keep(option.at("tip")), standard, components};
    property.editor = option.at("type") == "path" ? "path" : "";
    property.minimum = std::max(option.value("minimum", property.minimum), property.minimum);
    property.maximum = std::clamp(option.value("maximum", property.maximum), property.minimum, Property::largest);
    for (const Json& choice : listIn(option, "choices")) {
        property.choices.push_back({keep(choice), texts.back()});
    }
    if (option.contains("default")) {
        property.standard = decodeValue(document, property, option.at("default"), standard);
    }
    return property;
}

Json argumentsOfScript(const Schema& schema, const void* options, const Document& document) {
    ObjectNames names;
    names.follow(document);
    Json arguments = Json::object();
    for (const Property& property : schema.properties) {
        arguments[std::string(property.key)] = encodeValue(names, property, property.get(options));
    }
    return arguments;
}

} // namespace

Scripts::Scripts()
    : console_{{"script.console", "Python", "Runs what was typed in the console."}, schema<ConsoleInput>({}, {}, {})} {
    console_.mayRestart = false;
    console_.run = [this](const void* input, Draft& draft) {
        interpreter.perform(
            compactText({{"task", "execute"}, {"source", static_cast<const ConsoleInput*>(input)->source}}), draft);
    };
}

Invocation Scripts::typed(const std::string& source) const {
    Invocation invocation(console_);
    invocation.arguments = {console_.schema, std::make_shared<const ConsoleInput>(ConsoleInput{source})};
    return invocation;
}

std::vector<std::string> Scripts::completions(const std::string& text, Draft draft) {
    return Json::parse(interpreter.perform(compactText({{"task", "complete"}, {"text", text}}), draft));
}

const UserScript& Scripts::load(const std::filesystem::path& file, Draft draft) {
    const Json described =
        Json::parse(interpreter.perform(compactText({{"task", "describe"}, {"file", file.string()}}), draft));
    const std::scoped_lock lock(loading_);
    UserScript& script = loaded_.emplace_back();
    Command& command = script.command;
    command.id = "script." + file.stem().string();
    command.label = script.texts.emplace_back(titleOfScript(file));
    command.description = script.texts.emplace_back(described.at("description"));
    command.schema = schema<ScriptOptions>({}, {}, {});
    ScriptOptions defaults;
    for (std::size_t place = 0; const Json& option : described.at("options")) {
        Property& property =
            command.schema.properties.emplace_back(propertyOfOption(option, draft.document, script.texts));
        bindOption(property, place++);
        property.set(&defaults, property.standard);
        script.asksFirst = script.asksFirst || !option.contains("default") || !property.editor.empty();
    }
    command.defaults = std::make_shared<const ScriptOptions>(std::move(defaults));
    command.mayRestart = false;
    command.run = [this, file, &command](const void* options, Draft& own) {
        const Json arguments = argumentsOfScript(command.schema, options, own.document);
        const Json said = Json::parse(
            interpreter.perform(compactText({{"task", "run"}, {"file", file.string()}, {"options", arguments}}), own));
        own.notice = said.is_string() ? said.get<std::string>() : "";
    };
    return script;
}

std::string titleOfScript(const std::filesystem::path& file) {
    std::string title = file.stem();
    std::ranges::replace(title, '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') {
        title[0] = static_cast<char>(title[0] - 'a' + 'A');
    }
    return title;
}

} // namespace inbetween
