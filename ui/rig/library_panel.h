#pragma once

#include "ui/state/workspace.h"

class QWidget;

namespace inbetween {

/// The project's saved poses and selection sets.
QWidget* makeLibraryPanel(Workspace& workspace);

} // namespace inbetween
