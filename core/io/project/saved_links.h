#pragma once

#include "core/io/project/arrays.h"

namespace inbetween {

/// Adds a link's record to its JSON.
void saveLinkRecord(Json& json, const LinkRecord& record, ArrayWriter& arrays);
LinkRecord loadLinkRecord(const Json& json, ArrayReader& arrays, Warnings& warnings);

} // namespace inbetween
