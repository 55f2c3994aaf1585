#pragma once

#include "ui/state/session.h"

namespace inbetween {

// Starting and ending work on the active mesh. Starting turns a primitive into a stored mesh.

void beginEditing(Draft& draft, std::optional<std::size_t> shape = {});
void beginPainting(Draft& draft, FeatureId deformer);
void endMeshWork(Session& session);

/// The feature of the active object whose handles show, or the null id.
FeatureId featureWithHandles(const Session& session);

} // namespace inbetween
