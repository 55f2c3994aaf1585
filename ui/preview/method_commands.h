#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// A choice for each method of rendering, whose id starts with "method.".
void addMethodCommands(Workspace& workspace);

} // namespace inbetween
