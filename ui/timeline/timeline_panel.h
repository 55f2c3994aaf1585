#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The transport, the lanes, and the channel tree beside the keys or their curves.
QWidget* makeTimelinePanel(Workspace& workspace, QWidget* renderStrip);

} // namespace inbetween
