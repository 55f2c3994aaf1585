#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

QWidget* makeConsolePanel(Workspace& workspace);

} // namespace inbetween
