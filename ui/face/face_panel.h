#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Pads and sliders for the face that was last selected, or for the scene's only one.
QWidget* makeFacePanel(Workspace& workspace);

} // namespace inbetween
