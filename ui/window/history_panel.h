#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The named undo steps, any of which a click returns to. It also adds Undo and Redo.
QWidget* makeHistoryPanel(Workspace& workspace);

} // namespace inbetween
