#pragma once

#include "ui/session/editor_session.h"

namespace inbetween {

/// While a skin is being painted. A joint that the skin lacks is refused.
void choosePaintedJoint(EditorSession& session, ObjectId joint);

/// The feature of the active object whose handles show, or the null id.
FeatureId featureWithHandles(const EditorSession& session);

} // namespace inbetween
