#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Adds the commands that play, and that move the playhead.
void addTransportActions(Workspace& workspace);
/// The play buttons, the frame, the keying tools, the range and the rate.
QWidget* makeTransport(Workspace& workspace);

} // namespace inbetween
