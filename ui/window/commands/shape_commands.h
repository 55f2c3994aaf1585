#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

void addShapeCommands(Workspace& workspace);

} // namespace inbetween
