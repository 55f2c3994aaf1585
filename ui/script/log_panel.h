#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Shows what the artist has done as Python. `onSaved` is called once a stretch of it has become a script.
QWidget* makeLogPanel(Workspace& workspace, const std::function<void()>& onSaved);

} // namespace inbetween
