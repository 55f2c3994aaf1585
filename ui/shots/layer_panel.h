#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The clip's layers, with the topmost first.
QWidget* makeLayerPanel(Workspace& workspace);

} // namespace inbetween
