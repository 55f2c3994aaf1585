#pragma once

#include "core/edit/context.h"

// Each takes a blend shape of a stored mesh by its place in the list, and gives the place of what it makes.

namespace inbetween {

std::size_t duplicateBlendShape(Document& document, ObjectId object, std::size_t shape);

/// Makes the other side's shape, or brings it up to date if the mesh has one with that name.
std::size_t mirrorBlendShape(Document& document, const Request& request, ObjectId object, std::size_t shape);

/// The shape becomes its left half, and the new one is its right. They fade into each other over a share of the width
/// of what it moves, and both have its keys and its driver, so that nothing looks different.
std::size_t splitBlendShape(Document& document, const Request& request, ObjectId object, std::size_t shape,
                            float softness);

/// The place among a shape's in-betweens of the one at its present weight. A new one changes nothing yet.
std::size_t inBetweenAtWeight(Document& document, const Request& request, ObjectId object, std::size_t shape);
/// Takes out the one that is nearest to the shape's present weight.
void removeInBetween(Document& document, const Request& request, ObjectId object, std::size_t shape);

/// The corrective whose weight is the product of those of the shapes that are now raised. A new one changes nothing
/// yet.
std::size_t combinationOfRaised(Document& document, const Request& request, ObjectId object);

} // namespace inbetween
