#pragma once

#include "core/base/error.h"

#include <nlohmann/json.hpp>

#include <span>

namespace inbetween {

using Json = nlohmann::ordered_json;

/// With the fewest digits that read back as the same float.
Json saveFloat(float number);
Json saveFloats(std::span<const float> numbers);

/// Each loader throws an Error for a value of the wrong type or out of range.
double loadNumber(const Json& json, double lowest = -1e30, double highest = 1e30);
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

/// Runs `read`. If it fails, says in a warning what was lost and why, and carries on.
template <class Read>
void orWarn(Warnings& warnings, const std::string& loss, Read&& read) {
    try {
        read();
    } catch (const std::exception& error) {
        warnOnce(warnings, loss + ": " + causeOf(error));
    }
}

/// Text with a line for each object, feature, track, curve, key and array, so that a small edit is a small diff.
std::string layOut(const Json& project);

} // namespace inbetween
