#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The arguments of the last command, which run it again as they change. It shows only while they can.
QWidget* makeAdjustPanel(Workspace& workspace);

} // namespace inbetween
