#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view_options.h"

namespace inbetween {

/// Editing, checking and painting meshes. Dialogs open over `parent`.
void addMeshActions(Workspace& workspace, ViewOptions& options, QWidget& parent, const std::function<void()>& redraw);

} // namespace inbetween
