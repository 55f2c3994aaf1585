#pragma once

#include "ui/viewport/panel/viewport.h"

namespace inbetween {

/// The commands that make and change paths, and put objects on them.
void addPathActions(Workspace& workspace, Pen& pen, Viewport& working);

} // namespace inbetween
