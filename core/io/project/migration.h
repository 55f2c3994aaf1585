#pragma once

#include "core/io/project/json.h"

namespace inbetween {

/// A saved object of an earlier format, as the current one would hold it. What is malformed is left for the loader.
Json migratedObject(Json object, int version);

} // namespace inbetween
