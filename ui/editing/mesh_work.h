#pragma once

#include "ui/session/session.h"

namespace inbetween {

// Starting and ending work on the active mesh. Starting turns a primitive into a stored mesh.

void beginEditing(Draft& draft, std::optional<std::size_t> shape = {});
void beginPainting(Draft& draft, FeatureId deformer);
/// Makes an edit that begins work, and says so if a primitive has lost its settings.
void startMeshWork(Session& session, const QString& name, const Edit& begin);
void endMeshWork(Session& session);

/// While a skin is being painted. A joint that the skin lacks is refused.
void choosePaintedJoint(Session& session, ObjectId joint);

/// The feature of the active object whose handles show, or the null id.
FeatureId featureWithHandles(const Session& session);

} // namespace inbetween
