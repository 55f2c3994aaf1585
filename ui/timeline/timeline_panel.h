#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The transport, the ruler and the keys.
QWidget* makeTimelinePanel(Workspace& workspace);

} // namespace inbetween
