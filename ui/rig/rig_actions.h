#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Adds the dialogs for retargeting, which open over `parent`, and the offer to switch to FK.
void addRigActions(Workspace& workspace, QWidget& parent);

} // namespace inbetween
