#pragma once

#include "core/base/error.h"
#include "core/document/limits.h"

#include <nlohmann/json.hpp>

#include <span>

namespace inbetween {

using Json = nlohmann::ordered_json;

/// With the fewest digits that read back as the same float.
Json saveFloat(float number);
Json saveFloats(std::span<const float> numbers);

/// Appends the fewest digits that read back the same.
void appendNumber(std::string& text, double number);
void appendNumber(std::string& text, float number);

constexpr double largestSavedNumber = 1e30;
constexpr double latestSavedTime = 1e9; ///< Seconds.

/// Each loader throws an Error for a value of the wrong type or out of range.
double loadNumber(const Json& json, double lowest = -largestSavedNumber, double highest = largestSavedNumber);
float loadFloat(const Json& json);
int loadInteger(const Json& json, int lowest, int highest);
void loadFloats(const Json& json, std::span<float> numbers);
std::size_t loadChoice(const Json& json, std::span<const std::string_view> names);
const Json::array_t& loadList(const Json& json);

/// The items of a list that may be absent.
const Json::array_t& listIn(const Json& parent, const char* key);

template <class Identity>
Identity loadId(const Json& json) {
    return {static_cast<std::uint32_t>(loadInteger(json, 0, 1 << 30))};
}

/// The message without the JSON library's code in front.
std::string causeOf(const std::exception& error);

/// Runs `read`. If it fails, says in a warning what was lost and why, and carries on. `loss` is translated.
template <class Read>
void orWarn(Warnings& warnings, const std::string& loss, Read&& read) {
    try {
        read();
    } catch (const Refusal&) {
        throw;
    } catch (const std::exception& error) {
        warnOnce(warnings, "%1: %2", loss, causeOf(error));
    }
}

/// The items of a list, already written, with a comma and a new line between them. Only the two functions below can
/// take it.
Json writtenItems(std::string_view lines);

/// Appends a value as it would stand in a list of a project.
void appendItem(std::string& text, const Json& item);

/// The start of a project's text, ready for one more field. It has a line for each object, feature, track, curve and
/// key, so that a small edit is a small diff.
std::string layOutFields(const Json& project);

/// Calls `load` with each item of a list that may be absent. An item that fails is lost, with a warning.
void loadEach(const Json& parent, const char* list, const std::string& loss, Warnings& warnings,
              const std::function<void(const Json&)>& load);

} // namespace inbetween
