#pragma once

#include "core/document/property.h"
#include "core/io/project/arrays.h"

namespace inbetween {

Json saveValue(const Property& property, const Value& value, ArrayWriter& arrays);

/// Throws an Error if the JSON is not a value of the property's type.
Value loadValue(const Property& property, const Json& json, ArrayReader& arrays);

/// All of a texture but its picture.
Json savePlacing(const Texture& value);
void loadPlacing(const Json& json, Texture& value);

} // namespace inbetween
