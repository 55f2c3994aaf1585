#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Particles, bodies, cloth, liquid and what acts on them.
void addSimulateCommands(Workspace& workspace);

} // namespace inbetween
