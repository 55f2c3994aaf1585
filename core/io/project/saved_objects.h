#pragma once

#include "core/document/object.h"
#include "core/io/project/arrays.h"

namespace inbetween {

Json saveObject(ObjectId id, const Object& object, ArrayWriter& arrays);

/// The object has every feature that its kind needs. Its parent is not checked.
Object loadObject(const Json& json, ArrayReader& arrays, Warnings& warnings);

} // namespace inbetween
