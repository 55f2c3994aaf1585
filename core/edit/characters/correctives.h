#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Adds a blend shape that changes nothing yet, and that is mixed in as a joint turns from rest toward the pose that it
/// has now. Gives its place in the mesh's list. Throws an Error if the joint is at rest.
std::size_t addCorrective(Document& document, const EditContext& context, ObjectId mesh, ObjectId joint);

/// Whether a pose drives one of a mesh's blend shapes.
bool isCorrective(const Document& document, ObjectId mesh, std::size_t shape);

} // namespace inbetween
