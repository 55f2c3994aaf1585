#include "core/script/python_text.h"

#include "core/commands/framework/argument_text.h"

#include <cmath>

namespace inbetween {
namespace {

void addItem(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ", ") + item;
}

} // namespace

std::string pythonLiteral(const Json& value) {
    std::string items;
    if (value.is_object()) {
        for (const auto& item : value.items()) {
            addItem(items, compactText(item.key()) + ": " + pythonLiteral(item.value()));
        }
        return "{" + items + "}";
    }
    if (value.is_array()) {
        std::ranges::for_each(value, [&](const Json& item) { addItem(items, pythonLiteral(item)); });
        const bool isVector = value.size() >= 2 && value.size() <= 4 && std::ranges::all_of(value, &Json::is_number);
        return isVector ? "(" + items + ")" : "[" + items + "]";
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? "True" : "False";
    }
    // JSON's strings and numbers are Python's too.
    std::string text = value.is_null() ? "None" : compactText(value);
    return value.is_number() && text.ends_with(".0") && text != "-0.0" ? text.substr(0, text.size() - 2) : text;
}

std::string pythonName(std::string_view key) {
    constexpr std::string_view keywords = " and as assert async await break class continue def del elif else except "
                                          "finally for from global if import in is lambda nonlocal not or pass raise "
                                          "return try while with yield ";
    std::string name;
    for (const char letter : key) {
        letter >= 'A' && letter <= 'Z' ? name += {'_', static_cast<char>(letter - 'A' + 'a')} : name += letter;
    }
    return keywords.find(" " + name + " ") == std::string_view::npos ? name : name + "_";
}

bool namesKey(std::string_view word, std::string_view key) {
    return word == key || word == pythonName(key);
}

std::string pythonCall(std::string_view method, const Json& inOrder, const Json& byName) {
    std::string arguments;
    std::ranges::for_each(inOrder, [&](const Json& value) { addItem(arguments, pythonLiteral(value)); });
    for (const auto& item : byName.items()) {
        addItem(arguments, pythonName(item.key()) + "=" + pythonLiteral(item.value()));
    }
    return "project." + std::string(method) + "(" + arguments + ")\n";
}

std::string indented(std::string_view lines) {
    std::string text;
    for (const std::string_view line : splitText(lines, '\n')) {
        text += line.empty() ? "" : "    " + std::string(line) + "\n";
    }
    return text;
}

std::string compactText(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace inbetween
