#pragma once

#include "core/base/error.h"
#include "core/document/document.h"

namespace inbetween {

// Arguments as they are typed. Lengths are metres, angles degrees and times frames.

/// Text that names nothing, or that is no value of its type. The message gives the nearest that would do.
class BadArgument : public Error {
public:
    using Error::Error;
};

/// The place of a word in a list. `missing` is the sentence for a word that is not there, with %1 for the word.
std::size_t placeOfWord(std::string_view word, std::span<const std::string_view> known, const char* missing);

std::vector<std::string_view> splitText(std::string_view text, char separator);
double parseNumber(std::string_view text);
/// From the unit that it is shown in. Throws BadArgument if it is outside the property's range.
float numberInRange(const Property& property, double shown);
/// With commas between them, and within the property's range.
Vec4 parseNumbers(const Property& property, std::string_view text, int count);

/// By name, by a path such as Hero/Hips, or else by id.
ObjectId parseObject(const Document& document, std::string_view text);
/// Several, with commas between them.
std::vector<ObjectId> parseObjects(const Document& document, std::string_view text);
/// `Object.feature`, `Object.property` or `Object.feature.property`, then perhaps `[element]` and `.x`, `.y` or `.z`.
Component parseAddress(const Document& document, std::string_view text);
/// The same for what follows the object and its dot.
Component parseAddressOn(const Document& document, ObjectId object, std::string_view rest);
ClipId parseClip(const Document& document, std::string_view name);

/// A picture or a video is given by its file, and keeps the placing that `current` has.
Value parseValue(const Document& document, const Property& property, std::string_view text, const Value& current);

/// The word for a property's type, such as "number" or "object".
std::string_view typeNameOf(const Property& property);
/// The word for its unit as it is typed. Empty if it has none.
std::string_view unitNameOf(const Property& property);

} // namespace inbetween
