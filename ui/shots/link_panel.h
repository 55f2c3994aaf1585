#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The project's links, each with the objects that are overridden and the keys that have no target.
QWidget* makeLinkPanel(Workspace& workspace);

} // namespace inbetween
