#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Makes a face's eyes, its lids and its shapes for them follow a new target, which it gives. The eyes and lids are the
/// selected objects if there are several, and are otherwise found by their names. Throws an Error if there are none.
ObjectId setUpEyes(Document& document, const EditContext& context, std::span<const ObjectId> selection);

} // namespace inbetween
