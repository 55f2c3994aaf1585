#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Where several objects are selected, the last is the target and the others get the constraint.
void addConstraintCommands(Workspace& workspace);

} // namespace inbetween
