#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Adds the actions for how keys are made and listed, and tells the key commands which channels are listed.
void addKeyActions(Workspace& workspace);

} // namespace inbetween
