#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Subdivision, lattices, the other deformers and blend shapes.
void addDeformCommands(Workspace& workspace);

} // namespace inbetween
