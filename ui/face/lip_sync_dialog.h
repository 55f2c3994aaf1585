#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Makes Lip sync ask for a sound if the clip has none, and then for its words.
void addLipSyncDialog(Workspace& workspace, QWidget& window);

} // namespace inbetween
