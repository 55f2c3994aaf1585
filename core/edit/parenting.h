#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Puts objects under a parent, or under none, keeping where they are in the world now. An object that has keys or a
/// rest pose keeps its numbers, and the change of space goes into its offset.
/// Throws an Error that names the loop if the parent lies under one of them.
void setParent(Document& document, const EditContext& context, std::span<const ObjectId> objects, ObjectId parent);

/// Puts objects under a new empty at the middle of their pivots.
ObjectId groupObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects);

} // namespace inbetween
