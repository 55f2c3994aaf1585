#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The shots, with the buttons that play them and send them out. The window adds the action "sequence.render" first.
QWidget* makeSequencePanel(Workspace& workspace);

} // namespace inbetween
