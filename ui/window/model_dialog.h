#pragma once

#include "ui/state/workspace.h"

class QWidget;

namespace inbetween {

/// File > Export model, which writes glTF, BVH or OBJ in the background and reports on it.
void addModelExport(Workspace& workspace, QWidget& window);

} // namespace inbetween
