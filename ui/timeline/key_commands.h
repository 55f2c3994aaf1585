#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Adds the commands that make keys, and that act on the selected ones.
void addKeyCommands(Workspace& workspace);

} // namespace inbetween
