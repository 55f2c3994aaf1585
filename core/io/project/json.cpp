#include "core/io/project/json.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace inbetween {
namespace {

std::string oneLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// The library's printer is slow, and a word or a column in base64 needs none.
bool isPlain(std::string_view word) {
    unsigned odd = 0;
    for (const char sign : word) {
        odd |=
            static_cast<unsigned>(sign < '+') | static_cast<unsigned>(sign > 'z') | static_cast<unsigned>(sign == '\\');
    }
    return odd == 0;
}

void appendString(const std::string& word, std::string& text) {
    if (isPlain(word)) {
        text.append(1, '"').append(word) += '"';
    } else {
        text += oneLine(word);
    }
}

void appendKey(const std::string& key, std::string& text) {
    appendString(key, text);
    text += ':';
}

void appendValue(const Json& json, std::string& text) {
    if (json.is_string()) {
        appendString(json.get_ref<const std::string&>(), text);
    } else {
        text += oneLine(json);
    }
}

bool takesLines(std::string_view key) {
    constexpr std::array<std::string_view, 15> keys{"objects", "features", "clips",  "tracks",  "curves",
                                                    "keys",    "layers",   "strips", "markers", "overrides",
                                                    "points",  "pins",     "sounds", "links",   "shots"};
    return std::ranges::find(keys, key) != keys.end();
}

void writeItem(const Json& json, std::size_t depth, std::string& text);

template <class Number>
void appendShortest(std::string& text, Number number) {
    std::array<char, 32> digits{};
    const std::string_view own(digits.data(), std::to_chars(digits.begin(), digits.end(), number + 0).ptr);
    text.append(own).append(std::ranges::any_of(own, [](char sign) { return sign == '.' || sign == 'e'; }) ? "" : ".0");
}

void indentItems(const Json::binary_t& items, std::size_t depth, std::string& text) {
    text += "[\n";
    for (std::string_view rest(reinterpret_cast<const char*>(items.data()), items.size()); !rest.empty();) {
        const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        text.append(depth + 1, ' ').append(line);
        rest.remove_prefix(line.size());
    }
    text.append("\n").append(depth, ' ') += ']';
}

void writeLines(const Json& json, std::size_t depth, std::string& text) {
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        text.append(item == json.begin() ? "\n" : ",\n").append(depth + 1, ' ');
        if (json.is_object()) {
            appendKey(item.key(), text);
        }
        if (json.is_object() && takesLines(item.key())) {
            writeLines(*item, depth + 1, text);
        } else {
            writeItem(*item, depth + 1, text);
        }
    }
    text.append("\n").append(depth, ' ') += json.is_array() ? ']' : '}';
}

void writeItem(const Json& json, std::size_t depth, std::string& text) {
    if (!json.is_object() || json.empty()) {
        appendValue(json, text);
        return;
    }
    for (auto item = json.begin(); item != json.end(); ++item) {
        appendKey(item.key(), text += item == json.begin() ? '{' : ',');
        if (item->is_binary()) {
            indentItems(item->get_binary(), depth, text);
        } else if (item->is_array() && !item->empty() && takesLines(item.key())) {
            writeLines(*item, depth, text);
        } else if (item.key() == "values") {
            writeItem(*item, depth, text);
        } else {
            appendValue(*item, text);
        }
    }
    text += '}';
}

} // namespace

Json saveFloat(float number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), number + 0.0F).ptr;
    double shortest = 0;
    std::from_chars(digits.data(), end, shortest);
    return shortest;
}

Json saveFloats(std::span<const float> numbers) {
    Json list = Json::array();
    std::ranges::transform(numbers, std::back_inserter(list), saveFloat);
    return list;
}

void appendNumber(std::string& text, double number) {
    appendShortest(text, number);
}

void appendNumber(std::string& text, float number) {
    appendShortest(text, number);
}

double loadNumber(const Json& json, double lowest, double highest) {
    if (!json.is_number()) {
        throw Error("it is not a number.");
    }
    const auto number = json.get<double>();
    if (number < lowest || number > highest) {
        throw Error("%1 is out of range.", json.dump());
    }
    return number;
}

float loadFloat(const Json& json) {
    return static_cast<float>(loadNumber(json));
}

int loadInteger(const Json& json, int lowest, int highest) {
    return static_cast<int>(loadNumber(json, lowest, highest));
}

void loadFloats(const Json& json, std::span<float> numbers) {
    if (loadList(json).size() != numbers.size()) {
        throw Error("it does not have %1 numbers.", numbers.size());
    }
    std::ranges::transform(json, numbers.begin(), loadFloat);
}

std::size_t loadChoice(const Json& json, std::span<const std::string_view> names) {
    const auto name = json.get<std::string>();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw Error("%1 is not one of the choices.", inQuotes(name));
    }
    return found - names.begin();
}

const Json::array_t& loadList(const Json& json) {
    if (!json.is_array()) {
        throw Error("it is not a list.");
    }
    return json.get_ref<const Json::array_t&>();
}

const Json::array_t& listIn(const Json& parent, const char* key) {
    static const Json::array_t none;
    return parent.contains(key) ? loadList(parent.at(key)) : none;
}

std::string causeOf(const std::exception& error) {
    const std::string message = error.what();
    return dynamic_cast<const Json::exception*>(&error) ? message.substr(message.find("] ") + 2) + "." : message;
}

Json writtenItems(std::string_view lines) {
    return Json::binary({lines.begin(), lines.end()});
}

void appendItem(std::string& text, const Json& item) {
    writeItem(item, 0, text);
}

std::string layOutFields(const Json& project) {
    std::string text;
    writeLines(project, 0, text);
    text.replace(text.size() - 2, 2, ",\n");
    return text;
}

void loadEach(const Json& parent, const char* list, const std::string& loss, Warnings& warnings,
              const std::function<void(const Json&)>& load) {
    orWarn(warnings, loss, [&] {
        for (const Json& item : listIn(parent, list)) {
            orWarn(warnings, loss, [&] { load(item); });
        }
    });
}

} // namespace inbetween
