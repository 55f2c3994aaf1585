#pragma once

#include "core/document/hierarchy.h"
#include "core/edit/context.h"

namespace inbetween {

/// With no objects it hangs between two new points. With one, that hangs from it if it is a mesh, and otherwise holds
/// it. With two, it runs from the first to the second. Gives the rope.
ObjectId addRope(Document& document, const EditContext& context, std::span<const ObjectId> objects);

/// It grows where the mesh's scalp is painted. A mesh that has none gets one, painted over its top. Gives the hair.
ObjectId addHair(Document& document, const EditContext& context, ObjectId mesh);
/// Combs along places in the world, which lie on or near the scalp as it is posed.
void combHair(Document& document, const EditContext& context, ObjectId hair, std::span<const Vec3> stroke, float radius,
              float strength);

} // namespace inbetween
