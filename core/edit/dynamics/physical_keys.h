#pragma once

#include "core/base/progress.h"
#include "core/edit/context.h"
#include "core/edit/keys/key_selection.h"

namespace inbetween {

/// Keys the simulated bodies and chains among and under some objects on every frame of the range, and switches their
/// simulation off. Throws an Error if there is none.
void bakeSimulation(Document& document, const EditContext& context, std::span<const ObjectId> objects,
                    Progress& progress);

/// Makes objects fall freely, under the scene's gravity, between each two of their chosen position keys. With fewer
/// than two chosen, it takes those on either side of the context's time. Keys in between are removed.
void makeBallistic(Document& document, const EditContext& context, std::span<const ObjectId> objects,
                   const KeySelection& chosen);

/// The scene's, or else the Earth's.
Vec3 gravityAt(const Document& document, const Request& request);

} // namespace inbetween
