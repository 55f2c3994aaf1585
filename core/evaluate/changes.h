#pragma once

#include "core/document/document.h"

#include <optional>
#include <unordered_set>

namespace inbetween {

/// The objects that differ between two documents, or whose keys in a clip do. Nothing, if the clip has changed in a
/// way that may touch any object.
std::optional<std::unordered_set<ObjectId>> changedObjects(const Document& then, const Document& now, ClipId clip);

} // namespace inbetween
