#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

class ViewportPanel;

/// Adds the commands that make, copy, arrange and delete objects.
void addObjectCommands(Workspace& workspace, const ViewportPanel& viewports);

} // namespace inbetween
