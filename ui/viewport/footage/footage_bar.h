#pragma once

#include "ui/viewport/footage/footage_tool.h"

namespace inbetween {

/// Adds the actions that take the tool up, and gives the bar that holds them. It shows while frames are rendered from a
/// camera that has a plate. `lookThroughCamera` is called when that comes about, and for each task.
QWidget* makeFootageBar(Workspace& workspace, FootageTool& tool, const std::function<void()>& lookThroughCamera);

} // namespace inbetween
