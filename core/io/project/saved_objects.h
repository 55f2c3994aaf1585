#pragma once

#include "core/document/object.h"
#include "core/io/project/arrays.h"

namespace inbetween {

/// With all its values, or only those of some keys.
Json saveFeature(const Feature& feature, ArrayWriter& arrays, const std::vector<std::string>* only = nullptr);
/// `owner` is the name of its object, for warnings.
Settings loadSettings(const Json& json, const std::string& owner, ArrayReader& arrays, Warnings& warnings);

Json saveObject(ObjectId id, const Object& object, ArrayWriter& arrays);

/// The object has every feature that its kind needs. Its parent is not checked.
Object loadObject(const Json& json, ArrayReader& arrays, Warnings& warnings);

} // namespace inbetween
