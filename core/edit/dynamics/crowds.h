#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// A block of people, and a goal for them unless one is given. The character may be null. Throws an Error if it has no
/// gaits.
ObjectId addCrowd(Document& document, ObjectId character, ObjectId goal, int count);

/// Fills discs round places in the world with people, no closer than `spacing`; or takes out those who start there.
void paintPeople(Document& document, const EditContext& context, ObjectId crowd, std::span<const Vec3> stroke,
                 float radius, float spacing, bool erases);

/// Replaces one of those that show by a copy of the character, keyed on each frame to move as they did. Gives the
/// object that carries it.
ObjectId releasePerson(Document& document, const EditContext& context, ObjectId crowd, std::size_t person);

} // namespace inbetween
