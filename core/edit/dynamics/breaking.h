#pragma once

#include "core/edit/context.h"

namespace inbetween {

// Making things that come apart. Each leaves one that is already so as it is.

/// A closed mesh becomes a rigid body too, and gets a material for its inside. Throws an Error for any other.
void makeBreakable(Document& document, const EditContext& context, ObjectId mesh);
/// A mesh that is not cloth becomes that too.
void makeTearable(Document& document, const EditContext& context, ObjectId mesh);
/// For the null id it adds a blade, and keys it to chop the mesh in two.
void makeCuttable(Document& document, const EditContext& context, ObjectId mesh, ObjectId blade);

} // namespace inbetween
